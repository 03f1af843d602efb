#include "arrays.hpp"

#include <algorithm>
#include <cstring>

void identity(float *m) {
    for (int i = 0; i < 16; i++) m[i] = i % 5 == 0;
}
void digest(const char *text, unsigned char *out) { std::memset(out, *text, 4); }
void upcase(char *text) {
    for (; *text; text++) *text -= 'a' - 'A';
}
const int *primes() {
    static const int first[] = {2, 3, 5};
    return first;
}
void unhinted(float *m) { identity(m); }
void position(double *) {}

void encode(unsigned char *out, size_t *out_pos, size_t out_size) {
    while (*out_pos < out_size) out[(*out_pos)++] = 'x';
}
void extremes(const double *values, int n, double *lo, double *hi) {
    *lo = *std::min_element(values, values + n);
    *hi = *std::max_element(values, values + n);
}

void peek(const char **data, size_t *size) { *data = "a\0b and more", *size = 3; }
int launch(int argc, char **argv) { return *argv[argc - 1]; }
void keyword(int, const char **text, int *size) { *text = "SELECTFROM", *size = 6; }

void Store::match(Span *, int) const {}
void Store::estimate(const Span *, int, long *) const {}
int Store::repeat(const Span *, int times) const { return times; }
