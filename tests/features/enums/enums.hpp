#pragma once
#include <cstdint>

enum class Grant : std::uint64_t { View = 1, Root = 1ULL << 63 };
enum class Gear : std::int8_t { Reverse = -1, Top = 1u << 2 };
enum Style { Bold = 1, Italic = 2, Underlined = 4, Strong = Bold };
enum class Id : int {};
enum { kUnnamed = 9 };

struct Lamp {
    enum State { Off, On };
    State state = On;
};

inline bool is_root(Grant grant) { return grant == Grant::Root; }
inline Gear same_gear(Gear gear) { return gear; }
inline Style all_styles() { return Style(Bold | Italic | Underlined); }
inline int style_bits(Style style) { return style; }
inline Id next_id(Id id) { return Id(int(id) + 1); }
