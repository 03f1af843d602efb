// The order of destruction: closing, cycles, and destructors that call back into the graph.
#include "driver.hpp"

CASE(children_go_before_the_owner_and_it_before_what_it_kept) {
    bw_node *owner = own('o'), *child = own('c');
    give(owner, 'k');
    bw_rely(child, owner, BW_BELONGS);
    bw_close(owner);
    CHECK(destroyed == "cok" && owner->state == BW_CLOSED && child->state == BW_CLOSED);
    bw_close(owner);
    drop({owner, child});
    CHECK(destroyed == "cok");
}

CASE(a_closed_object_lasts_while_it_is_kept) {
    bw_node *holder = own('h'), *subject = own('s');
    bw_keep(holder, subject, BW_FOR_LIFE);
    bw_close(subject);
    CHECK(subject->state == BW_CLOSED && holder->state == BW_LIVE && destroyed.empty());
    drop(holder);
    CHECK(destroyed == "hs");
    drop(subject);
}

CASE(belonging_overrules_an_earlier_keep) {
    bw_node *owner = own('o'), *child = own('c');
    bw_keep(child, owner, BW_FOR_LIFE);
    bw_rely(child, owner, BW_BELONGS);
    bw_close(owner);
    CHECK(destroyed == "co");
    drop({owner, child});
}

static void free_storage(void *) { destroyed += '!'; }

CASE(a_cycle_is_cut_at_its_keep_and_freed_last) {
    for (bool owner_first : {false, true}) {
        destroyed.clear();
        bw_node *owner = own('o'), *listener = own('l');
        bw_keep(listener, owner, BW_FOR_LIFE);
        bw_keep(owner, listener, 1);
        bw_release(owner_first ? owner : listener, &destroyed, free_storage);
        CHECK(destroyed.empty());
        bw_release(owner_first ? listener : owner, &destroyed, free_storage);
        CHECK(destroyed == "lo!!");
    }
}

CASE(a_cycle_closed_by_adoption_is_collected) {
    bw_node *child = own('c'), *parent = own('p');
    bw_keep(parent, child, BW_FOR_LIFE);
    bw_adopt(parent, child, true);
    drop({child, parent});
    CHECK(destroyed == "p");
}

CASE(a_small_cycle_goes_at_once_after_a_large_one) {
    bw_node *hub = own('h');
    for (int i = 1000; i < 3000; i++) {
        bw_node *spoke = bw_own(identity(i), nullptr, nullptr);
        bw_keep(hub, spoke, BW_ACCUMULATE);
        bw_keep(spoke, hub, BW_ACCUMULATE);
        drop(spoke);
    }
    drop(hub);
    bw_collect();
    bw_node *owner = own('o'), *child = own('c');
    bw_rely(child, owner, BW_BELONGS);
    bw_keep(owner, child, BW_ACCUMULATE);
    bw_close(owner);
    CHECK(destroyed == "hco");
    drop({owner, child});
}

CASE(a_destructor_may_use_the_graph) {
    static bw_node *self, *other;
    other = own('o');
    self = bw_own(identity('s'), nullptr, [](void *) {
        CHECK(!bw_find(identity('s')));
        bw_close(self);
        bw_keep(other, self, BW_ACCUMULATE);
        bw_node *part = borrow('p', self);
        CHECK(part->state == BW_CLOSED);
        give(other, 'n');
        drop({part, self, other});
        bw_collect();
        destroyed += 's';
    });
    give(self, 'k');
    bw_close(self);
    CHECK(destroyed == "onsk");
}

CASE(a_destructor_cannot_revive_its_cycle) {
    bw_node *first = bw_own(identity('f'), nullptr, [](void *) {
        CHECK(!bw_find(identity('s')));
        bw_collect();
        destroyed += 'f';
    });
    bw_node *second = own('s');
    bw_keep(first, second, BW_FOR_LIFE);
    bw_keep(second, first, BW_ACCUMULATE);
    drop({first, second});
    CHECK(destroyed == "fs");
}
