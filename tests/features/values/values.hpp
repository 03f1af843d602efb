// Plain structs and buffers, which Java and C# hold in their own memory.
#pragma once
#include <cstddef>
#include <cstdint>
#include <string>

struct Pair {
    std::uint8_t small;
    double large;
    void swap() {
        double was = large;
        large = small, small = std::uint8_t(was);
    }
    double sum() const { return small + large; }
    double get_large_copy() const { return large; }
};

struct Frame {
    enum Side { Left, Right } side;
    Pair pairs[2];
    short grid[2][3];
    bool shown;
};

inline int last_of(const Frame &frame) { return frame.grid[1][2] + frame.pairs[1].small + frame.side; }
inline bool is_given(const Pair *pair = nullptr, int *count = nullptr) {
    if (count) ++*count;
    return pair;
}
inline void swap_all(Pair *pairs, std::size_t count) {
    while (count--) pairs[count].swap();
}
inline const Pair *samples(int *count) {
    static const Pair all[] = {{1, 2}, {3, 4}};
    *count = 2;
    return all;
}
inline Pair origin = {5, 6};
inline const Pair unit = {1, 1};

class Meter {
  public:
    void attach(Pair *pair) { pair_ = pair; }
    double read() { return pair_->small++ + pair_->large; }
    Pair &limit() { return limit_; }
    const Pair &get_limit() const { return limit_; }
    unsigned ticks() const { return (ticks_); }
    long widened() const { return ticks_; }
    Pair own = {7, 8};
    const Pair fixed = {9, 9};

  private:
    Pair *pair_ = nullptr;
    Pair limit_ = {};
    unsigned ticks_ = 4000000000u;
    std::string name_;
};

// No host could lay these out, so they are objects.
#pragma pack(push, 1)
struct Packed {
    std::uint8_t tag;
    std::uint32_t value;
};
#pragma pack(pop)

inline void increment_all(Packed *items, int count) {
    while (count--) items[count].value += items[count].tag;
}
inline const Packed *packed_samples(int *count) {
    static const Packed all[] = {{1, 2}, {3, 4}};
    *count = 2;
    return all;
}

struct Stream {
    unsigned char *next_out = nullptr;
    unsigned avail_out = 0;
    void put(int byte) { *next_out++ = static_cast<unsigned char>(byte), avail_out--; }
};

class Scale {
  public:
    void define(double *factor) { factor_ = factor; }
    bool has(double *factor) const { return factor == factor_; }

  private:
    double *factor_ = nullptr;
};
