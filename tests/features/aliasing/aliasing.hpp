// Results that point into arguments, arguments that overlap, and structs whose address matters.
#pragma once
#include <cstddef>
#include <string>

struct Vec {
    float x, y;
};

struct Peak {
    float x, y;
};

inline float *last(float *values, std::size_t count) { return values + count - 1; }
inline int &larger(int &a, int &b) { return a > b ? a : b; }
inline const Peak *highest(const Peak *points, int count) {
    return points[0].y > points[count - 1].y ? points : points + count - 1;
}

struct Cursor {
    int get() const { return *at; }
    int *at;
    std::string name;
};
inline Cursor cursor(int &number) { return {&number, ""}; }

inline void negate(Vec &out, Vec &in) { out = {-in.x, -in.y}; }
inline void scale(Vec &v, float &by) { v = {v.x * by, v.y * 2}; }

struct Box {
    Vec low, high;
    void shift(Vec &by) { low.x += by.y; }
};

struct Timer {
    static Timer *&current() {
        static Timer *running;
        return running;
    }
    void start() { current() = this; }
    static void tick() { current()->ticks++; }
    int ticks;
};

struct Cache {
    int next() const { return ++hits; }
    mutable int hits;
};

struct Register {
    void bump(int by) { value += by; }
    long bump(long by, int = 0) const { return value + by; }
    int value;
};

class Holder {
  public:
    Vec &get() { return own_; }
    int &count() { return count_; }
    void watch(const Vec *target) { target_ = target; }
    float seen() const { return target_->x; }
    const Vec origin = {3, 4};

  private:
    Vec stored_ = {1, 2};
    int number_ = 5;
    Vec &own_ = stored_;
    int &count_ = number_;
    const Vec *target_ = nullptr;
};

struct Padded {
    Padded() {}
    double wide = 0;
    bool narrow = false;
};
struct Tight {
    [[no_unique_address]] Padded padded;
    bool after = true;
    std::string name;
};
