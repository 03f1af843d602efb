#pragma once
#include <cstdio>
#include <string>

class Pager {
    static constexpr int kRows = 25;

  public:
    enum Side { Front, Back };
    explicit Pager(int margin = 0) : margin_(margin) {}
    int lines(int rows = kRows, Side side = Back) const { return rows + side - margin_; }

  private:
    int margin_;
};

inline int ticket() {
    static int last = 0;
    return ++last;
}
inline int serve(int number = ticket(), int extra = 0) { return number + extra; }
inline std::string greet(const std::string &name = "you", char mark = '!') { return name + mark; }
inline bool has_pager(const Pager *pager = nullptr) { return pager != nullptr; }
inline bool has_hooks(void (**hooks)() = nullptr) { return hooks != nullptr; }
inline bool has_hook(void (*hook)() = nullptr) { return hook != nullptr; }
