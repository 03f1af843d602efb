#pragma once
#include <atomic>
#include <cstring>
#include <memory>
#include <string>
#include <thread>

namespace store {

class Item {
  public:
    Item() { ++alive; }
    Item(const Item &) = delete;
    ~Item() { --alive; }
    bool Valid() const { return valid; }
    std::string Value() const { return std::string("\xff\0", 2); }
    bool valid = true;
    static inline int alive = 0;
};

struct Note {
    std::string text = "note";
};

class Shelf {
  public:
    Item *Lend() { return new Item; }
    void Absorb(Item *item) { item_.reset(item); }
    Item *Peek() { return item_.get(); }
    Note *GetNote() { return &note_; }
    void Step() {}
    void Scrap(Item *) { item_.reset(); }
    void Reset() {}

  private:
    std::unique_ptr<Item> item_;
    Note note_;
};

inline int Open(int *version, Item **item) {
    *version = 2;
    *item = new Item;
    return 0;
}
inline bool IsNull(const Item *item) { return !item; }
inline int Last(const int *row, int k) { return row[k - 1]; }
inline int Scale(int x) { return 2 * x; }
inline int Scale(int x, int by) { return by * x; }
inline void InternalA() {}
inline void InternalB() {}

inline std::atomic<int> &stage() {
    static std::atomic<int> value;
    return value;
}
inline bool IsWaiting() { return stage() == 1; }
inline void Wake() { stage() = 2; }
inline void Wait() {
    for (stage() = 1; stage() == 1;) std::this_thread::yield();
}

} // namespace store
