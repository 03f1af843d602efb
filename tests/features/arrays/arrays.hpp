// Pointers to several elements that come with no length, or with one in an unusual place.
#pragma once
#include <cstddef>
#include <string>

void identity(float *m);
void digest(const char *text, unsigned char *out);
void upcase(char *text);
const int *primes();
void unhinted(float *m);

inline void indexed(int *p) { p[3] = 1; }
inline void walked(int *p) { *++p = 1; }
inline void first_only(int *p) { p[0] = 7; }
inline void rotate(const int (&from)[3], int (&to)[3]) {
    for (int i = 0; i < 3; i++) to[i] = from[(i + 1) % 3];
}
void position(double *xyz);

void encode(unsigned char *out, size_t *out_pos, size_t out_size);
void extremes(const double *values, int n, double *lo, double *hi);

void peek(const char **data, size_t *size);
int launch(int argc, char **argv);
void keyword(int, const char **, int *);

struct Span {
    std::string from, to;
};

struct Store {
    void match(Span *submatch, int nsubmatch) const;
    void estimate(const Span *range, int n, long *sizes) const;
    int repeat(const Span *span, int times) const;
};
