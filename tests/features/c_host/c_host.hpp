#pragma once
#include <memory>
#include <stdexcept>
#include <string>

namespace zoo {

constexpr int kPens = 12;
enum class Diet : unsigned char { Plants, Meat = 200 };
using Weight = double;

struct FullError : std::runtime_error {
    explicit FullError(int over) : std::runtime_error("the pen is full"), over(over) {}
    int over;
};

class Named {
  public:
    virtual ~Named() = default;
    const std::string &name() const { return name_; }
    void rename(const std::string &name) { name_ = name; }

  private:
    std::string name_;
};

class Animal {
  public:
    virtual ~Animal() = default;
    virtual Diet diet() const = 0;
};

/// A large cat.
class Lion : public Named, public Animal {
  public:
    Lion() = default;
    explicit Lion(Weight weight) : weight(weight) {}
    Diet diet() const override { return Diet::Meat; }
    std::string roar(int times = 2) const { return std::string(times, 'R'); }
    Weight weight = 190;
};

class Pen {
  public:
    void admit(std::unique_ptr<Animal> animal) {
        if (animal_) throw FullError(1);
        animal_ = std::move(animal);
    }
    Animal *resident() { return animal_.get(); }
    const Animal *resident() const { return animal_.get(); }

  private:
    std::unique_ptr<Animal> animal_;
};

inline int twice(int value) { return value * 2; }
inline double twice(double value) { return value * 2; }

} // namespace zoo
