#pragma once
#include <cstdint>
#include <limits>
#include <string>

#define VERSION_MAJOR 3
#define VERSION (VERSION_MAJOR * 100 + 14)
#define MASK 0xffffffffffffffffULL
#define RATIO 0.25f
#define GREETING                                                                                   \
    "grüß "                                                                                        \
    "dich \"*/\\"
#define SEPARATOR ','
#define SQUARE(x) ((x) * (x))
// The shim has these words too.
#define N 4
#define U 5
#define get(x) x

enum Level { Low, High };
#define DEFAULT_LEVEL High

constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();
constexpr double kEndless = std::numeric_limits<double>::infinity();
const bool kEnabled = true;
constexpr const char *kName = "name";
inline const std::string kMotto = "made at run time";
inline int counter = 5;
inline int read_counter() { return counter; }

struct Page {
    static const int kRows = 25;
    static inline int printed = 0;
    static int read_printed() { return printed; }
};

using Sheet = Page;
typedef unsigned Count;
