#pragma once
#include <string>

enum class Mode { Idle, Busy };

inline void increment(int &value) { ++value; }
inline bool try_halve(int number, double *half) {
    if (number % 2 == 0) *half = number / 2;
    return number % 2 == 0;
}
inline void start(Mode *mode) { *mode = Mode::Busy; }
inline void shout(std::string &text) { text += "!"; }
inline void name_of(const char **name) { *name = "ada"; }

struct Tool {
    int weight = 4;
};

class Formula {
  public:
    void define(double *variable) { variable_ = variable; }
    double doubled() { return *variable_ *= 2; }
    int &uses() { return uses_; }
    int get_uses() const { return uses_; }
    void find_tool(Tool **tool) { *tool = &tool_; }

  private:
    double *variable_ = nullptr;
    int uses_ = 0;
    Tool tool_;
};
