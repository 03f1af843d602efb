#pragma once
#include <memory>
#include <string>

struct Named {
    std::string name = "shape";
};

// Its vtable pointer comes first, so its base is at an offset.
class Shape : public Named {
  public:
    virtual ~Shape() = default;
    virtual double area() const = 0;
};

class Square : public Shape {
  public:
    explicit Square(double side) : side(side) {}
    double area() const override { return side * side; }
    double side;
};

inline std::string name_of(const Named &named) { return named.name; }
inline Shape *same(Shape *shape) { return shape; }
inline std::unique_ptr<Shape> make_square(double side) { return std::make_unique<Square>(side); }
inline std::unique_ptr<Shape> make_secret() {
    struct Secret : Square {
        Secret() : Square(3) {}
    };
    return std::make_unique<Secret>();
}
inline int depth(const Shape &) { return 1; }
inline int depth(const Square &) { return 2; }

struct Asset {
    virtual ~Asset() = default;
    int tag = 11;
};
struct Boat : virtual Asset {
    int hull = 22;
};
struct Car : virtual Asset {
    int wheels = 33;
};
struct Amphibian : Boat, Car {};
inline int tag_of(const Asset &asset) { return asset.tag; }
inline int wheels_of(const Car *car) { return car->wheels; }
