#pragma once
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

/// Counts its own objects.
class Counter {
  public:
    struct Step {
        int by = 1;
    };

    explicit Counter(int start) : value_(start) { ++count(); }
    Counter(const Counter &other) : value_(other.value_) { ++count(); }
    ~Counter() { --count(); }

    /// Adds a step.
    void bump(Step step) { value_ += step.by; }
    int value() const { return value_; }
    Counter doubled() const { return Counter(2 * value_); }
    const Counter *frozen() const { return this; }
    static int alive() { return count(); }

  private:
    static int &count() {
        static int objects = 0;
        return objects;
    }
    int value_;
};
inline int value_of(const Counter &counter) { return counter.value(); }

struct Crate {
    int kg = 2;
};
// The compiler says that this can be copied, and the copy doesn't compile.
class Hold {
    std::vector<std::unique_ptr<Crate>> crates_;

  public:
    std::size_t count() const { return crates_.size(); }
};
inline Hold empty_hold() { return {}; }

class Latch {
    std::mutex mutex_;

  public:
    int hold(int seconds) { return seconds; }
    int hold(double) = delete;
};

class alignas(64) Aligned {
  public:
    bool is_aligned() const { return reinterpret_cast<std::uintptr_t>(this) % 64 == 0; }
};

class Registry {
    Registry() = default;
    ~Registry() = default;

  public:
    static Registry &instance() {
        static Registry only;
        return only;
    }
    int size = 3;
};
