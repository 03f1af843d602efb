// Multiple and virtual inheritance.
#pragma once
#include <cstdint>
#include <memory>
#include <string>

// Each conversion moves the pointer.
struct Asset { virtual ~Asset() = default; int tag = 11; };
struct Boat : virtual Asset { int hull = 22; };
struct Car : virtual Asset { int wheels = 33; };
struct Amphibian : Boat, Car {};
inline int tag_of(const Asset& a) { return a.tag; }
inline int wheels_of(const Car* c) { return c->wheels; }
inline Asset *as_asset(Amphibian &a) { return &a; }
inline Car *as_car(Amphibian &a) { return &a; }

struct Reader {
    virtual ~Reader() = default;
    virtual std::string read() { return "read"; }
    int position() const { return at; }
    int at = 1;
};
struct Writer {
    virtual ~Writer() = default;
    virtual int write(const std::string &text) { return static_cast<int>(text.size()); }
    int pending() const { return queued; }
    int queued = 2;
};
struct File : Reader, Writer {
    File() { ++alive; }
    ~File() override { --alive; }
    static inline int alive = 0;
};
inline std::string read_from(Reader &r) { return r.read(); }
inline int write_to(Writer &w) { return w.write("four"); }
inline Writer *same_writer(Writer *w) { return w; }

// Results whose type is more derived than they say.
inline std::unique_ptr<Writer> open_writer(bool is_file) {
    if (is_file) return std::make_unique<File>();
    return std::make_unique<Writer>();
}
inline std::unique_ptr<Writer> open_unlisted() {
    struct Unlisted : File { int write(const std::string &) override { return -1; } };
    return std::make_unique<Unlisted>();
}

// Addresses, as another binding of the same library would exchange them.
inline std::uintptr_t new_file_address() { return reinterpret_cast<std::uintptr_t>(new File); }
inline int pending_at(std::uintptr_t file) { return reinterpret_cast<File *>(file)->pending(); }

// A diamond in which one side overrides.
struct Node {
    virtual ~Node() = default;
    virtual int weight() const { return 1; }
};
struct Left : virtual Node { int weight() const override { return 2; } };
struct Right : virtual Node { virtual int height() const { return 3; } };
struct Both : Left, Right {};
inline int weigh(const Right &r) { return r.weight() * 10 + r.height(); }

// Without virtual methods, nothing says what an object really is.
struct Width { int width = 4; };
struct Depth { int depth = 5; int doubled() const { return 2 * depth; } };
struct Box : Width, Depth {};
inline int depth_of(const Depth &d) { return d.depth; }
