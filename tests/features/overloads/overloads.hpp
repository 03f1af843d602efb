#pragma once
#include <cstdint>
#include <string>

enum class Suit { Club };
inline char kind(double) { return 'd'; }
inline char kind(float) { return 'f'; }
inline char kind(std::uint64_t) { return 'u'; }
inline char kind(std::int64_t) { return 'l'; }
inline char kind(int) { return 'i'; }
inline char kind(bool) { return 'b'; }
inline char kind(Suit) { return 's'; }
inline char kind(int, int) { return '2'; }

inline int measure(const char *) { return -1; }
inline int measure(const std::string &text) { return int(text.size()); }

struct Meters {
    Meters(double value) : value(value) {}
    double value;
};
struct Feet {
    explicit Feet(double value) : value(value) {}
    double value;
};
inline double in_meters(const Meters &length) { return length.value; }
inline double in_feet(const Feet &length) { return length.value; }

struct Box {
    int which() { return 1; }
    int which() const { return 2; }
    const Box *as_const() const { return this; }
    Meters width = 1;
};
