#pragma once
#include <memory>
#include <string>

struct Base {
    explicit Base(int id = 0) : id(id) {}
    int pick(int) { return 1; }
    static int version() { return 9; }
    int id;

  protected:
    int secret() const { return 7; }
};

struct Derived : Base {
    using Base::Base;
    using Base::pick;
    using Base::secret;
    int pick(const std::string &) { return 2; }
};

struct Builder {
    Builder &add(int amount) & {
        total += amount;
        return *this;
    }
    friend int total_of(const Builder &builder) { return builder.total; }
    int total = 0;
};

// It stores references to its arguments.
class Caption {
  public:
    explicit Caption(const std::string &text) : text_(text) {}
    std::size_t size() const { return text_.size(); }

  private:
    const std::string &text_;
};

// A copy of its bytes would point into the original.
class Inline {
  public:
    Inline() = default;
    Inline(const Inline &) {}
    const char *text() const { return text_; }

  private:
    char storage_[8] = "self";
    const char *text_ = storage_;
};
inline Inline make_inline() { return {}; }

class Token {
  public:
    bool is_spent() const { return !value_; }

  private:
    std::shared_ptr<int> value_ = std::make_shared<int>();
};
inline void spend(Token &&token) { Token spent = std::move(token); }

struct Grumpy {
    ~Grumpy() noexcept(false) { throw 1; }
};
