// What real C++ libraries do, for the guesses that each leads to.
#pragma once
#include <map>
#include <string>

namespace lib {
namespace detail {}
namespace inner = detail;

class Value {
  public:
    Value &at(const std::string &key) { return members_[key]; }
    void remove_member(const std::string &key, Value *removed) {
        removed->members_ = std::move(members_[key].members_);
        members_.erase(key);
    }
    Value *clone() const { return new Value(*this); }
    int moved() && { return 1; }

  private:
    struct Secret {};
    std::map<std::string, Value> members_;

  public:
    Secret secret() const { return {}; }
};
} // namespace lib
