// Names and overloads that are legal in C++, and that Java or C# would refuse as they stand.
#pragma once
#include <cstdint>
#include <stdexcept>
#include <string>

enum mode { Integer, Long, value, native = 7 };
enum class Key : std::uint32_t { First, Second, Last = 0xffffffff };
enum class Code { Ok = 200, Gone = 410 };
inline mode next(mode mode) { return ::mode(mode + 1); }
inline Code code(int number) { return Code(number); }

struct clashes {
    int id = 1;
    int Clashes() const { return 2; }
};
struct System {
    int Math = 3;
};
struct Override {
    std::string toString() const { return "text"; }
    int hashCode() const { return 4; }
    int wait(long time) { return int(time); }
    int notify(int code) { return code; }
    int finalize() { return 5; }
    int GetType() const { return 6; }
    std::string name;
};
struct Functions {
    int Bw = 7;
};
struct NativeObject {
    std::string NativeException;
};

struct Animal {
    virtual ~Animal() = default;
    int legs() const { return 2; }
    static int count() { return 1; }
    virtual Animal *self() { return this; }
    virtual int age() const { return 1; }
    virtual int get_size() const { return 100; }
    int ToString() const { return 0; }
    enum class Key { Inner };
    static int outer(::Key key) { return int(key); }
};
struct Cat : Animal {
    std::string legs() const { return "four"; }
    int count() const { return 9; }
    Cat *self() override { return this; }
    std::string ToString() const { return "cat"; }
    int size = 1;
};
struct Equals {
    void finalize() const {}
    int id;
};
struct Vast {
    unsigned char bytes[3000000000];
    int id;
};

struct Shelf {
    int &at(int) { return item; }
    int at(int) const { return -item; }
    const Shelf *frozen() const { return this; }
    int item = 8;
    std::string label;
};
inline int touch(Shelf &) { return 1; }
inline int touch(const Shelf &) { return 2; }
inline int width(int) { return 32; }
inline int width(std::uint16_t) { return 16; }
inline int read(int *number) { return *number = 1; }
inline int read(double *number) { return int(*number = 2); }
inline int keywords(int string, int in, int instanceof, int result, int error, int it) {
    return string + in + instanceof + result + error + it;
}

struct BusyError : std::out_of_range {
    BusyError() : std::out_of_range("busy") {}
    int getMessage() const { return 1; }
    int Message = 2;
};
inline void be_busy() { throw BusyError(); }

/// Ends a comment */ or opens one /* or a line: \u000a, {@code <b>} & @deprecated </summary>
inline int größe() { return 1; }
constexpr const char *kLatin = "caf\xe9";
constexpr const char *kQuoted = "\\u0022 \" \r\n ${x} \xe2\x80\xa8";
