#pragma once

namespace farm {
inline namespace v2 {
struct Well {
    int id = 1;
};
} // namespace v2
namespace east {
namespace Well {
struct Pump {
    int id = 2;
};
} // namespace Well
} // namespace east
} // namespace farm

namespace city {
struct Well {
    int id = 3;
};
enum class Flow { None, None_, lambda };

/** Ends with "quotes", a \ backslash, a <b>tag</b> & \u0022 """ */
inline int FirstChildElement(int from, int maxDepth) { return from - maxDepth; }
inline int asUInt64() { return 64; }
inline int import() { return 1; }
inline int getValue() { return 1; }
inline int get_value() { return 2; }
inline int id_of(const farm::Well &well) { return well.id; }

// It hides names that hosts have for their own.
struct Object {
    int close() { return 5; }
    int str = 6;
    int toString() const { return 7; }
    int Dispose() const { return 8; }
};
struct String {
    const char *text() const { return "text"; }
};
} // namespace city

struct Ref {
    int id = 4;
};
