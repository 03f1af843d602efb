// What the graph's cases share: their registry, checks, and objects that record their end.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

extern "C" {
#include "bw_graph.h"
}

bool add_case(const char *name, void (*body)());
[[noreturn]] void fail(const char *file, int line, const char *condition);

// Defines a case. After each, the driver checks that the graph has freed all that it allocated.
#define CASE(name)                                                                                 \
    static void name();                                                                            \
    static const bool name##_added = add_case(#name, name);                                        \
    static void name()

#define CHECK(condition) ((condition) ? void() : fail(__FILE__, __LINE__, #condition))

// Printed with a failure, to say which seed and step it came from.
extern std::string context;

// The nodes, edges and texts that are allocated now.
long live_blocks();

// The graph never looks behind an address, so any number serves as one.
inline void *address(std::uintptr_t number) { return reinterpret_cast<void *>(number); }
inline std::uintptr_t number(void *address) { return reinterpret_cast<std::uintptr_t>(address); }
inline bw_identity identity(std::uintptr_t number, std::uint32_t type = 0) {
    return {address(number), 1, type};
}

// The names of the objects from `own` that have been destroyed, in order.
extern std::string destroyed;

inline bw_node *own(char name) {
    return bw_own(identity(name), address(name), [](void *p) { destroyed += char(number(p)); });
}

inline bw_node *borrow(std::uintptr_t name, bw_node *source, bw_relation relation = BW_CHILD,
                       std::uint64_t key = 0) {
    return bw_borrow(identity(name), source, relation, key);
}

inline void drop(bw_node *node) { bw_release(node, nullptr, nullptr); }

inline void drop(std::initializer_list<bw_node *> nodes) {
    for (bw_node *node : nodes) drop(node);
}

// Makes an object that only `holder` keeps alive.
inline void give(bw_node *holder, char name, std::uint64_t slot = BW_ACCUMULATE) {
    bw_node *subject = own(name);
    bw_keep(holder, subject, slot);
    drop(subject);
}

inline void kill(bw_node *node) { bw_kill(node, BW_KILLED, false, "kill"); }
