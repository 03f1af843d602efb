#include "collecting.hpp"

#include <chrono>
#include <mutex>
#include <set>
#include <thread>
#include <unordered_set>

namespace {

std::mutex lock;
std::set<std::string> noticed;
std::unordered_set<long> living;
long last_id, loads, most_loads;
std::thread::id only_thread;

void expect(bool claim, const char *fault) {
    std::lock_guard<std::mutex> guard(lock);
    if (!claim) noticed.insert(fault);
}

long born() {
    std::lock_guard<std::mutex> guard(lock);
    return *living.insert(++last_id).first;
}

bool is_living(long id) {
    std::lock_guard<std::mutex> guard(lock);
    return living.count(id);
}

void die(long id) {
    std::lock_guard<std::mutex> guard(lock);
    if (!living.erase(id)) noticed.insert("destroyed twice");
    if (only_thread != std::thread::id() && only_thread != std::this_thread::get_id()) {
        noticed.insert("destroyed on another thread");
    }
}

} // namespace

std::string faults() {
    std::lock_guard<std::mutex> guard(lock);
    std::string all;
    for (const std::string &fault : noticed) all += fault + "; ";
    noticed.clear();
    return all;
}

long alive() {
    std::lock_guard<std::mutex> guard(lock);
    return long(living.size());
}

long made() {
    std::lock_guard<std::mutex> guard(lock);
    return last_id;
}

void tie_to_this_thread(bool tied) {
    std::lock_guard<std::mutex> guard(lock);
    only_thread = tied ? std::this_thread::get_id() : std::thread::id();
}

Trunk::Trunk() : id_(born()) {}

Trunk::~Trunk() {
    expect(!leaves_, "destroyed before its children");
    expect(!busy_, "destroyed during a call");
    die(id_);
}

std::unique_ptr<Leaf> Trunk::grow() { return std::unique_ptr<Leaf>(new Leaf(this)); }

void Trunk::work(int microseconds) {
    long id = id_;
    expect(!busy_.exchange(true), "a call raced with a destructor");
    if (microseconds) std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    expect(is_living(id), "destroyed during a call");
    busy_ = false;
}

Leaf::Leaf(Trunk *trunk) : id_(born()), trunk_(trunk) { trunk->leaves_++; }

Leaf::~Leaf() {
    expect(!trunk_->busy_.exchange(true), "a destructor raced with a call");
    trunk_->leaves_--;
    die(id_);
    trunk_->busy_ = false;
}

void Leaf::work(int microseconds) {
    long id = id_;
    trunk_->work(microseconds);
    expect(is_living(id), "destroyed during a call");
}

Load::Load() : bytes_(1 << 20, 1) {
    std::lock_guard<std::mutex> guard(lock);
    if (++loads > most_loads) most_loads = loads;
}

Load::Load(const Size &size) : Load() {
    size_ = &size;
    bytes_.resize(size_t(size_->kilobytes) << 10);
}

Load::~Load() {
    std::lock_guard<std::mutex> guard(lock);
    loads--;
}

long Load::most_at_once() {
    std::lock_guard<std::mutex> guard(lock);
    return most_loads;
}
