// `std::function`s and function pointers.
#pragma once
#include <functional>
#include <string>
#include <utility>
#include <vector>

inline int twice(const std::function<int(int)> &f, int x) { return f(f(x)); }
inline bool is_given(std::function<void()> f) { return static_cast<bool>(f); }
inline std::string greet(std::function<std::string(const std::string &)> f) { return f("world") + "!"; }

struct Event { std::string name; int handled = 0; };
inline int dispatch(std::function<void(Event &)> f) { Event e{"click"}; f(e); return e.handled; }

inline int unwound = 0;
inline int guarded(std::function<int()> f) { struct G { ~G() { ++unwound; } } g; return f(); }

// It keeps one handler, which the next replaces, and any number of listeners.
class Button {
  public:
    using Handler = std::function<int(int)>;
    void set_handler(Handler handler) { handler_ = std::move(handler); }
    Handler handler() const { return handler_; }
    void add_listener(Handler listener) { listeners_.push_back(std::move(listener)); }
    int click(int x) {
        int sum = handler_ ? handler_(x) : 0;
        for (const Handler &listener : listeners_) sum += listener(x);
        return sum;
    }

  private:
    Handler handler_;
    std::vector<Handler> listeners_;
};

// The library's own, for a host to call.
inline std::function<int(int)> adder(int n) { return [n](int x) { return x + n; }; }
typedef int (*Unary)(int);
inline Unary negation() { return [](int x) { return -x; }; }

// With no user data.
inline int apply(Unary f, int x) { return f ? f(x) : x; }
class Filter {
    Unary f_ = nullptr;

  public:
    void set_function(Unary f) { f_ = f; }
    int run(int x) const { return f_ ? f_(x) : x; }
};

// With user data, which a host never sees.
typedef int (*Visitor)(int value, void *user_data);
class Timer {
    Visitor tick_ = nullptr;
    void *data_ = nullptr;

  public:
    void set_tick(Visitor tick, void *user_data) { tick_ = tick, data_ = user_data; }
    int fire(int value) { return tick_ ? tick_(value, data_) : -1; }
};

// Nothing may unwind through C. `visited` is how many calls the last walk made.
inline int visited = 0;
extern "C" inline int for_each(int count, Visitor visit, void *user_data) {
    int sum = 0;
    for (visited = 0; visited < count; visited++) sum += visit(visited, user_data);
    return sum;
}

typedef int (*Row)(void *user_data, int count, char **values);
inline int each_row(Row row, void *user_data) {
    char first[] = "a", *values[] = {first, nullptr};
    return row(user_data, 2, values);
}

// It gives the one that it has replaced.
inline Unary hook = nullptr;
inline Unary set_hook(Unary next) { return std::exchange(hook, next); }
inline int call_hook(int x) { return hook(x); }

// Neither of these is user data.
inline void *list_of_one() { static void *items[] = {reinterpret_cast<void *>(42), nullptr}; return items; }
inline int list_first(void *list, int (*visit)(void *item)) { return visit(*static_cast<void **>(list)); }
