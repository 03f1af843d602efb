// Threads that link, end and drop the same objects at once, with destructors that join in.
#include <atomic>
#include <mutex>
#include <random>
#include <thread>
#include <utility>
#include <vector>

#include "driver.hpp"

namespace {

constexpr unsigned THREADS = 4, STEPS = 50'000, PLACES = 24;

// Holds that any thread may copy or replace, like a host's variables.
std::mutex places_lock;
bw_node *places[PLACES];

// For each object, the number of times that it was destroyed.
std::atomic<int> ends[THREADS * STEPS];
std::atomic<std::uintptr_t> made;

bw_node *load(unsigned place) {
    std::lock_guard guard(places_lock);
    if (places[place]) bw_hold(places[place]);
    return places[place];
}

void store(unsigned place, bw_node *node) {
    {
        std::lock_guard guard(places_lock);
        std::swap(places[place], node);
    }
    if (node) drop(node);
}

void destroy(void *object) {
    std::uintptr_t name = number(object);
    ends[name]++;
    if (name % 8 == 0) store(name / 8 % PLACES, nullptr);
    if (name % 8 == 1) bw_collect();
}

bw_node *create() {
    std::uintptr_t name = made++;
    return bw_own({address(name), 2, 0}, address(name), destroy);
}

void act(std::mt19937 &random, bw_node *a, bw_node *b) {
    unsigned place = random() % PLACES;
    auto relation = bw_relation(random() % 4);
    bw_node *result = nullptr;
    switch (random() % 14) {
    case 0: bw_rely(result = create(), a, bw_reliance(random() % 3)); break;
    case 1: bw_attach(result = create(), a, relation, 0); break;
    // Few addresses, so that roots share objects and addresses are reused.
    case 2:
    case 3: result = borrow(1 + random() % 16, a, relation, random() % 3); break;
    case 4:
    case 5: bw_keep(a, b, random() % 3); break;
    case 6: bw_pass_on(a, b); break;
    case 7: bw_adopt(a, b, false); break;
    case 8: bw_close(a); break;
    case 9: bw_close_children(a), kill(a); break;
    case 10: bw_invalidate(a, nullptr, "clear"); break;
    case 11: result = bw_find({address(made - random() % 16), 2, 0}); break;
    default: result = create();
    }
    if (result) store(place, result);
}

void work(unsigned seed) {
    std::mt19937 random(seed);
    for (unsigned step = 0; step < STEPS; step++) {
        bw_node *a = load(random() % PLACES), *b = load(random() % PLACES);
        if (a && b) {
            act(random, a, b);
        } else {
            store(random() % PLACES, create());
        }
        if (a) drop(a);
        if (b) drop(b);
    }
}

} // namespace

CASE(threads_destroy_each_object_once) {
    std::vector<std::thread> threads;
    for (unsigned seed = 0; seed < THREADS; seed++) threads.emplace_back(work, seed);
    for (std::thread &thread : threads) thread.join();
    for (unsigned place = 0; place < PLACES; place++) store(place, nullptr);
    bw_collect();
    for (std::uintptr_t name = 0; name < made; name++) CHECK(ends[name] == 1);
}
