// Virtual methods that a host overrides.
#pragma once
#include <cstddef>
#include <stdexcept>
#include <string>

// An exception comes out as the same object, and destructors run on the way.
struct Step { virtual ~Step() = default; virtual int go() = 0; };
inline int unwound = 0;
inline int attempt(Step& s) { struct G { ~G() { ++unwound; } } g; return s.go(); }
inline std::string attempt_or_explain(Step &s) {
    try { return std::to_string(s.go()); } catch (const std::exception &e) { return e.what(); }
}

// Nothing may unwind through these. A failing `Valve::flow` gives -1, by a hint.
struct Gauge { virtual ~Gauge() = default; virtual int level() const noexcept = 0; };
inline int sample(const Gauge& g) noexcept { return g.level(); }
struct Valve { virtual ~Valve() = default; virtual int flow() noexcept { return 1; } };
inline int last_flow = 0;
inline void measure_twice(Valve &v) { last_flow = v.flow(); last_flow += 10 * v.flow(); }

// Each overload has a slot of its own.
struct Tape { virtual ~Tape() = default; virtual int put(int) = 0; virtual int put(const char*, int) = 0; };
inline int record(Tape& t) { return t.put(1) * 10 + t.put("x", 1); }
struct Printer {
    virtual ~Printer() = default;
    virtual std::string show(int) { return "int"; }
    virtual std::string show(double) { return "double"; }
};
inline std::string show_both(Printer &p) { return p.show(1) + " " + p.show(0.5); }

// It is abstract only through a private method.
class Recipe { virtual int minutes() const = 0; public: virtual ~Recipe() = default; int total() const { return minutes() + 5; } };

// What only a subclass may use.
class Meter { protected: std::string unit = "kWh"; int reading = 70; public: int shown() const { return reading; } };
class Engine {
  public:
    virtual ~Engine() = default;
    int run() { return power() + tune(); }

  protected:
    explicit Engine(int size) : size_(size) {}
    int size() const { return size_; }
    virtual int power() { return 10 * size_; }

  private:
    virtual int tune() { return 1; }
    int size_;
};

// An argument is the caller's own object, and only for as long as the call lasts.
struct Tally { int n = 0; Tally() = default; Tally(const Tally&) = delete; };
struct Voter { virtual ~Voter() = default; virtual void vote(Tally& t) = 0; };
inline int ballot(Voter& v) { Tally t; v.vote(t); return t.n; }

class Animal {
  public:
    explicit Animal(std::string name = "animal") : name_(std::move(name)) { ++alive; }
    virtual ~Animal() { --alive; }
    virtual std::string sound() const { return "..."; }
    virtual int legs() const { return 4; }
    virtual int countdown(int n) { return n ? 1 + countdown(n - 1) : 0; }
    virtual void fail() { throw std::out_of_range("no such trick"); }
    std::string describe() const { return name_ + " " + sound() + " " + std::to_string(legs()); }
    static inline int alive = 0;

  private:
    std::string name_;
};
struct Bird : Animal { int legs() const final { return 2; } };
struct Dodo final : Bird {};
inline Animal *same(Animal *a) { return a; }
inline int count_down(Animal &a, int n) { return a.countdown(n); }
inline void provoke(Animal &a) { a.fail(); }

// Each kind of argument and result.
enum class Mood { Calm, Cross = 7 };
struct Point { int x, y; };
struct Note { std::string text; };
struct Codec {
    virtual ~Codec() = default;
    virtual double scale(float by, bool negate, unsigned long long big) { return by + negate + big; }
    virtual std::string join(const std::string &a, const char *b) { return a + b; }
    virtual const char *label() { return "base"; }
    virtual Mood flip(Mood mood) { return mood; }
    virtual Point shift(Point p, const Point &by) { return {p.x + by.x, p.y + by.y}; }
    virtual Note annotate(Note note) { return note; }
    virtual Animal *pick(Animal *offered) { return offered; }
    virtual void bump(int &count, std::string &log) { ++count, log += "!"; }
    virtual int sum(const unsigned char *data, size_t size) { return size ? data[0] : 0; }
    virtual void fill(unsigned char *data, size_t size) { (void)data, (void)size; }
};
inline double use_scale(Codec &c) { return c.scale(1.5f, true, 1ull << 40); }
inline std::string use_join(Codec &c) { return c.join(std::string("a\0b", 3), "\xc3\xa9"); }
inline std::string use_label(Codec &c) { const char *first = c.label(); c.label(); return first; }
inline Mood use_flip(Codec &c) { return c.flip(Mood::Cross); }
inline Point use_shift(Codec &c) { return c.shift({1, 2}, {10, 20}); }
inline std::string use_annotate(Codec &c) { return c.annotate({"note"}).text; }
inline std::string use_pick(Codec &c, bool offer) {
    Animal own("own");
    Animal *picked = c.pick(offer ? &own : nullptr);
    return picked ? picked->describe() : "none";
}
inline std::string use_bump(Codec &c) {
    int count = 1;
    std::string log = "log";
    c.bump(count, log);
    return log + std::to_string(count);
}
inline int use_sum(Codec &c) { const unsigned char data[] = {1, 2, 200}; return c.sum(data, 3); }
inline int use_fill(Codec &c) { unsigned char data[] = {1, 2}; c.fill(data, 2); return data[0] * 10 + data[1]; }
