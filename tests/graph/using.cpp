// Objects that die with others that they don't belong to, and views that share a target.
#include <random>
#include <vector>

#include "driver.hpp"

namespace {

bw_node *view_of(std::uintptr_t target, bw_node *source, bw_relation relation = BW_CHILD) {
    auto *bytes = new void *(address(target));
    bw_node *view = bw_own({bytes, 2, 0}, bytes, [](void *p) { delete static_cast<void **>(p); });
    bw_attach_pointer(view, source, relation, 0);
    return view;
}

} // namespace

CASE(a_user_dies_of_a_kill_but_outlasts_a_close) {
    bw_node *root = own('r'), *body = borrow('b', root), *scale = own('s'), *cursor = own('c');
    bw_rely(scale, body, BW_USES);
    bw_rely(cursor, root, BW_USES);
    kill(body);
    bw_close(root);
    CHECK(scale->state == BW_KILLED && cursor->state == BW_LIVE && destroyed == "s");
    drop({root, body, scale, cursor});
    CHECK(destroyed == "scr");
}

CASE(a_new_object_takes_nothing_over_from_the_last_at_its_address) {
    bw_node *root = own('r'), *body = borrow('b', root), *joint = borrow('j', root, BW_NEW);
    bw_rely(joint, body, BW_USES);
    give(joint, 'k');
    drop(joint);
    joint = borrow('j', root, BW_NEW);
    kill(body);
    CHECK(joint->state == BW_LIVE && destroyed == "k");
    drop({root, body, joint});
}

CASE(a_walk_of_views_builds_no_chain) {
    bw_node *root = own('r'), *view = view_of(1, root);
    for (int target = 2; target < 1000; target++) {
        bw_node *next = view_of(target, view, BW_SIBLING);
        drop(view);
        view = next;
    }
    CHECK(live_blocks() < 10);
    drop({root, view});
}

CASE(null_views_share_nothing) {
    bw_node *root = own('r'), *a = view_of(0, root), *b = view_of(0, root);
    kill(a);
    CHECK(b->state == BW_LIVE);
    drop({root, a, b});
}

// The model has no such links, so this shows only that each object is freed once, and nothing is
// touched after that.
CASE(random_uses_free_everything) {
    for (unsigned seed = 0; seed < 300; seed++) {
        context = "seed " + std::to_string(seed);
        std::mt19937 random(seed);
        std::vector<bw_node *> held;
        std::size_t owned = 0;
        destroyed.clear();
        auto pick = [&] { return held[random() % held.size()]; };
        for (int step = 0; step < 120; step++) {
            if (held.empty() || (owned < 100 && random() % 8 == 0))
                held.push_back(own(char(++owned)));
            bw_node *a = pick(), *b = pick();
            bool live = a->state == BW_LIVE && b->state == BW_LIVE;
            auto relation = bw_relation(random() % 5);
            switch (live ? random() % 12 : 0) {
            case 0:
            case 1:
                drop(held.back());
                held.pop_back();
                break;
            case 2: held.push_back(borrow(200 + random() % 12, a, relation)); break;
            case 3: held.push_back(view_of(random() % 8, a, relation)); break;
            case 4: bw_rely(a, b, BW_USES); break;
            case 5: bw_inherit(a, b); break;
            case 6: bw_point_back(a, b); break;
            case 7: bw_keep(a, b, random() % 3); break;
            case 8: kill(a); break;
            case 9: bw_invalidate(a, nullptr, "clear"); break;
            case 10: bw_adopt(a, b, false); break;
            default: bw_close(a);
            }
        }
        for (bw_node *node : held) drop(node);
        bw_collect();
        CHECK(destroyed.size() == owned);
    }
}
