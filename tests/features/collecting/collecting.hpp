// Objects that notice if they are destroyed twice, out of order, or while they are in use.
#pragma once
#include <atomic>
#include <memory>
#include <string>
#include <vector>

/// What has gone wrong since the last call, if anything.
std::string faults();
long alive();
long made();
/// From now on it is a fault to destroy anything on another thread. False lifts that.
void tie_to_this_thread(bool tied);

class Leaf;

class Trunk {
  public:
    Trunk();
    Trunk(const Trunk &) = delete;
    ~Trunk();
    std::unique_ptr<Leaf> grow();
    /// Stays in the library for this long.
    void work(int microseconds);

  private:
    friend class Leaf;
    long id_;
    int leaves_ = 0;
    std::atomic<bool> busy_{false};
};

class Leaf {
  public:
    Leaf(const Leaf &) = delete;
    ~Leaf();
    void work(int microseconds);

  private:
    friend class Trunk;
    explicit Leaf(Trunk *trunk);
    long id_;
    Trunk *trunk_;
};

/// It holds a megabyte.
class Load {
  public:
    struct Size {
        int kilobytes;
    };

    Load();
    explicit Load(const Size &size);
    Load(const Load &) = delete;
    ~Load();
    static long most_at_once();

  private:
    std::vector<char> bytes_;
    const Size *size_ = nullptr;
};
