// Shapes so large that recursion would overflow the stack, and quadratic work would never end.
#include "driver.hpp"

static constexpr std::uintptr_t FIRST = 1000, COUNT = 1'000'000, END = FIRST + COUNT;
static std::uintptr_t ended;

static bw_node *counted(std::uintptr_t name) {
    return bw_own(identity(name), nullptr, [](void *) { ended++; });
}

// Searches for cycles are skipped while there can be none, so each shape is built beside one.
struct BesideCycle {
    bw_node *first = own('1'), *second = own('2');
    BesideCycle() {
        bw_keep(first, second, 1);
        bw_keep(second, first, 1);
    }
    ~BesideCycle() { drop({first, second}); }
};

// Takes over a hold on `node`, and gives one on the last object of the walk.
static bw_node *walk(bw_node *node, bw_relation relation) {
    for (std::uintptr_t i = FIRST; i < END; i++) {
        bw_node *next = borrow(i, node, relation);
        drop(node);
        node = next;
    }
    return node;
}

CASE(a_long_chain_of_borrows_is_closed) {
    BesideCycle cycle;
    bw_node *root = own('r');
    bw_hold(root);
    bw_node *last = walk(root, BW_CHILD);
    bw_close(root);
    CHECK(last->state == BW_CLOSED && destroyed == "r");
    drop({root, last});
}

CASE(a_long_sibling_walk_builds_no_chain) {
    BesideCycle cycle;
    bw_node *last = walk(own('r'), BW_SIBLING);
    CHECK(live_blocks() < 10 && destroyed.empty());
    drop(last);
    CHECK(destroyed == "r");
}

CASE(a_long_ring_of_keeps_is_collected) {
    BesideCycle cycle;
    bw_node *first = counted(END), *last = first;
    bw_hold(first);
    for (std::uintptr_t i = FIRST; i < END; i++) {
        bw_node *next = counted(i);
        bw_keep(next, last, BW_ACCUMULATE);
        drop(last);
        last = next;
    }
    bw_keep(first, last, BW_ACCUMULATE);
    drop(last);
    bw_collect();
    CHECK(ended == 0);
    drop(first);
    bw_collect();
    CHECK(ended == COUNT + 1);
}

CASE(many_keeps_accumulate_under_an_unheld_root) {
    BesideCycle cycle;
    bw_node *root = own('r'), *holder = borrow('h', root), *shared = own('s');
    drop(root);
    for (std::uintptr_t i = FIRST; i < END; i++) {
        bw_node *subject = counted(i);
        bw_keep(subject, shared, BW_FOR_LIFE);
        bw_keep(holder, subject, BW_ACCUMULATE);
        drop({subject, borrow('c', holder, BW_SIBLING)});
    }
    CHECK(ended == 0);
    drop({shared, holder});
    CHECK(ended == COUNT && destroyed == "rs");
}

CASE(many_children_that_their_owner_keeps_are_collected) {
    bw_node *owner = own('o');
    for (std::uintptr_t i = FIRST; i < END; i++) {
        bw_node *child = counted(i);
        bw_rely(child, owner, BW_BELONGS);
        bw_keep(owner, child, BW_ACCUMULATE);
        drop(child);
    }
    drop(owner);
    bw_collect();
    CHECK(ended == COUNT && destroyed == "o");
}

CASE(a_long_chain_that_is_kept_at_every_link_is_collected) {
    bw_node *root = own('r'), *holder = own('h'), *last = root;
    bw_hold(root);
    for (std::uintptr_t i = FIRST; i < END; i++) {
        bw_node *next = counted(i);
        bw_rely(next, last, BW_BELONGS);
        bw_keep(root, next, BW_ACCUMULATE);
        drop(last);
        last = next;
    }
    drop({last, holder, root});
    bw_collect();
    CHECK(ended == COUNT && destroyed == "hr");
}
