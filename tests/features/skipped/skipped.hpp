#pragma once
#include <memory>
#include <vector>

int defined();
int undefined();
inline int calls_undefined() { return undefined() + 1; }
inline int with_default(int value = undefined()) { return value; }
extern int undefined_variable;

struct Ghost {
    Ghost();
    virtual ~Ghost();
    virtual int haunt();
};

// clang reads the headers, and the compiler that builds the shim sees something else.
#ifdef __clang__
inline int only_for_clang() { return 1; }
#endif

template <class T> T largest(T a, T b) { return a < b ? b : a; }
int print(const char *format, ...);
void on_event(void (**callback)(int));
void fill(char *unbounded);
void removed() = delete;

struct Money {
    int cents = 5;
    std::vector<int> coins;
    Money operator+(const Money &) const;
};
