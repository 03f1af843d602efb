#pragma once
#include <new>
#include <stdexcept>
#include <string>

struct StoreError : std::runtime_error {
    using std::runtime_error::runtime_error;
};
struct ParseError : StoreError {
    explicit ParseError(int line) : StoreError("bad syntax"), line(line) {}
    int next_line() const { return line + 1; }
    int line;
};
struct Refusal {
    int code;
};

inline void parse() { throw ParseError(7); }
inline void refuse() { throw Refusal{403}; }

inline int fail(int how) {
    switch (how) {
    case 0: throw std::runtime_error("déjà vu");
    case 1: throw std::invalid_argument("invalid");
    case 2: throw std::out_of_range("far");
    case 3: throw std::overflow_error("much");
    case 4: throw std::bad_alloc();
    case 5: throw 42;
    case 6: throw "literal";
    }
    return how;
}

class Fuse {
  public:
    explicit Fuse(bool blown) {
        if (blown) throw StoreError("blown");
        ++alive;
    }
    Fuse(const Fuse &) = delete;
    ~Fuse() { --alive; }
    static inline int alive = 0;
};
