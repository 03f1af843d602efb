// Overrides that Java or C# would not match up as C++ does.
#pragma once
#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

// In C#, `Run` can have no method of its own name.
struct Task { virtual ~Task() = default; virtual int run() = 0; };
struct Run : Task { int run() override { return 1; } };
inline int perform(Task &task) { return task.run(); }

// The library's own objects of an abstract class, and narrower results.
struct Shape {
    virtual ~Shape() = default;
    virtual int area() const = 0;
    virtual Shape *self() { return this; }
    virtual int scaled(int by = 2) const { return by * area(); }
    virtual std::string toString() const { return "shape"; }

  protected:
    virtual int corners() const { return 0; }
    friend int corners_of(const Shape &shape);
};
struct Polygon : Shape { Polygon *self() override { return this; } int corners() const override = 0; };
inline int corners_of(const Shape &shape) { return shape.corners(); }
inline int area_of_self(Shape &shape) { return shape.self()->area(); }
inline std::unique_ptr<Shape> triangle() {
    struct Own : Polygon { int area() const override { return 6; } int corners() const override { return 3; } };
    return std::make_unique<Own>();
}

// One method stands for both.
struct Cursor {
    virtual ~Cursor() = default;
    virtual int at() { return 1; }
    virtual int at() const { return 2; }
};
inline int at_both(Cursor &cursor) { return 10 * cursor.at() + static_cast<const Cursor &>(cursor).at(); }

// One override serves two bases, and neither can be overridden where each has its own.
struct Input { virtual ~Input() = default; virtual int flush() = 0; virtual int mode() { return 1; } };
struct Output { virtual ~Output() = default; virtual int flush() = 0; virtual int mode() { return 2; } virtual int size() = 0; };
struct Stream : Input, Output {};
inline int flush_both(Stream &s) { return static_cast<Input &>(s).flush() + static_cast<Output &>(s).flush() + s.size(); }

// A private override, and a method that only hides.
struct Open { virtual ~Open() = default; virtual int key() { return 1; } int plain() { return 1; } };
class Shut : public Open { int key() override { return 2; } protected: int plain() { return 2; } };

struct Spot { int x, y; };
struct Tag { char letter; };
struct Fault : std::runtime_error { Fault() : runtime_error("fault") {} int code = 9; };
struct Sink {
    virtual ~Sink() = default;
    virtual int feed(const std::string &data) = 0;
    virtual void move(Spot &spot, const Spot *by) = 0;
    virtual int total(const Spot *spots, size_t count) = 0;
    virtual char first(const Tag *tags, size_t count) = 0;
    virtual int failed(const Fault &fault) = 0;
    virtual int each(std::function<int(int)> f) = 0;
    virtual const std::string &name() = 0;
};
inline std::string exercise(Sink &sink) {
    Spot spots[] = {{1, 2}, {3, 4}};
    const Tag tags[] = {{'t'}};
    sink.move(spots[0], &spots[1]);
    int sum = sink.feed("\xff\xfe") + sink.total(spots, 2) + sink.failed(Fault());
    return sink.name() + sink.first(tags, 1) + std::to_string(sum + sink.each([](int x) { return 100 * x; }));
}

// A callback has just one method, whatever converts to its parameters.
struct Name { Name(const char *text) : text(text) {} std::string text; };
inline int spell(int (*count)(const Name &)) { return count("four"); }

// Java and C# spell these alike.
struct Source { virtual ~Source() = default; virtual int size() { return 1; } };
struct Target { virtual ~Target() = default; virtual int Size() { return 2; } };
struct Duplex : Source, Target {};
inline int sizes(Duplex &duplex) { return 100 * duplex.size() + duplex.Size(); }

struct Adder { virtual ~Adder() = default; virtual int add(const int *values, size_t count) { return count ? *values : -1; } };
inline int add_nothing(Adder &adder) { return adder.add(nullptr, 0); }
