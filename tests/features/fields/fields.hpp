#pragma once
#include <cstdint>
#include <string>

struct Vec {
    float x, y;
    void set(float new_x, float new_y) { x = new_x, y = new_y; }
};
inline Vec scaled(Vec v, float by) { return {v.x * by, v.y * by}; }
inline void flip(Vec &v) { v = {v.y, v.x}; }

struct Body {
    Vec position{1, 2};
    std::string label = "a";
    const int id = 8;
    Vec corners[2] = {};
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    char code[4] = "abc";

    const Vec &get_position() const { return position; }
    const Body *frozen() const { return this; }
    int last_cell() const { return grid[1][2]; }
};

struct Flags {
    unsigned low : 3;
    int signed_bits : 4;
    bool on : 1;
};

union Word {
    std::uint32_t bits;
    float real;
};

struct Tagged {
    int tag;
    union {
        int whole;
        unsigned char bytes[4];
    };
};

struct Shadowed {
    int id = 1, rank = 2;
};

struct Shadowing : Shadowed {
    double id = 0.5;
};
