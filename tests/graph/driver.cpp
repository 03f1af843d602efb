// Runs the case that its argument names.
#include "driver.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

std::string context, destroyed;

static std::atomic<long> blocks;

// The linker sends the graph's allocations here. A leak checker would miss a forgotten node, which
// the table of identities still points at.
extern "C" {
void *__real_malloc(std::size_t size);
void __real_free(void *memory);

void *__wrap_malloc(std::size_t size) {
    blocks.fetch_add(1, std::memory_order_relaxed);
    return __real_malloc(size);
}

void __wrap_free(void *memory) {
    blocks.fetch_sub(1, std::memory_order_relaxed);
    __real_free(memory);
}
}

long live_blocks() { return blocks; }

static auto &cases() {
    static std::map<std::string, void (*)()> all;
    return all;
}

bool add_case(const char *name, void (*body)()) { return cases().emplace(name, body).second; }

void fail(const char *file, int line, const char *condition) {
    std::fprintf(stderr, "%s:%d: failed: %s\ndestroyed: '%s'\n%s\n", file, line, condition,
                 destroyed.c_str(), context.c_str());
    std::_Exit(1);
}

// The table and the peers' memory stay allocated, so they grow before the count starts.
static void grow_table() {
    bw_discard_peer(bw_new_peer(nullptr));
    std::vector<bw_node *> nodes;
    for (int i = 1; i <= 100; i++) nodes.push_back(borrow(i, nullptr));
    for (bw_node *node : nodes) drop(node);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    grow_table();
    blocks = 0;
    cases().at(argv[1])();
    bw_collect();
    CHECK(live_blocks() <= 2 * BW_MOST_SPARES);
}
