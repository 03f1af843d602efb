#pragma once
#include <cstddef>
#include <cstdint>

inline std::int8_t same_i8(std::int8_t value) { return value; }
inline std::uint8_t same_u8(std::uint8_t value) { return value; }
inline short same_i16(short value) { return value; }
inline unsigned short same_u16(unsigned short value) { return value; }
inline int same_i32(int value) { return value; }
inline unsigned same_u32(unsigned value) { return value; }
inline std::int64_t same_i64(std::int64_t value) { return value; }
inline unsigned long long same_u64(unsigned long long value) { return value; }
inline long same_long(long value) { return value; }
inline std::size_t same_size(std::size_t value) { return value; }
inline float same_float(float value) { return value; }
inline double same_double(const double &value) { return value; }
inline bool negate(bool value) { return !value; }
inline char next_letter(char letter) { return char(letter + 1); }
inline void *same_address(void *address) { return address; }

inline double sum_of_many(int a, double b, int c, float d, int e, int f, int g, int h, int i, int j,
                          int k, int l, int m, long n) {
    return a + b + c + d + e + f + g + h + i + j + k + l + m + double(n);
}
