#pragma once
#include <cstring>
#include <string>
#include <string_view>

inline std::string framed() { return std::string("p\0q", 3); }
inline std::size_t octets(const std::string &text) { return text.size(); }
inline std::string twice(std::string text) { return text + text; }
inline std::string consumed(std::string &&text) { return std::move(text); }
inline std::string_view tail(std::string_view text) { return text.substr(1); }
inline const std::string &longer(const std::string &a, const std::string &b) {
    return a.size() < b.size() ? b : a;
}
inline std::size_t c_length(const char *text) { return std::strlen(text); }
inline const char *answer(bool known) { return known ? "yes" : nullptr; }
inline std::string latin1() { return "caf\xe9"; }
