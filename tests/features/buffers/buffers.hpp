#pragma once
#include <cstddef>
#include <cstring>

struct Point {
    int x, y;
};

inline double total(const double *values, std::size_t count) {
    double sum = 0;
    while (count--) sum += values[count];
    return sum;
}
inline void negate(int *values, int n) {
    while (n--) values[n] = -values[n];
}
inline int checksum(const void *data, unsigned char size) {
    int sum = 0;
    while (size--) sum += static_cast<const unsigned char *>(data)[size];
    return sum;
}
inline void fill(unsigned char *buffer, std::size_t length, int byte) {
    std::memset(buffer, byte, length);
}
inline long span(const char *begin, const char *end) { return end - begin; }
inline int sum_x(const Point *points, int count) {
    int sum = 0;
    while (count--) sum += points[count].x;
    return sum;
}
inline float dot(const float *a, const float *b, int n) {
    float sum = 0;
    while (n--) sum += a[n] * b[n];
    return sum;
}
inline int trace(const int matrix[4]) { return matrix[0] + matrix[3]; }
inline void copy_name(char *dest, std::size_t *dest_len) {
    *dest_len = *dest_len < 4 ? *dest_len : 4;
    std::memcpy(dest, "name", *dest_len);
}
inline const short *primes(int *count) {
    static const short all[] = {2, 3, 5};
    *count = 3;
    return all;
}

class Key {
  public:
    const char *ptr() const { return "applesauce"; }
    std::size_t length() const { return 3; }
};
