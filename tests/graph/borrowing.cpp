// Borrowed objects: what they keep alive, and which source they record.
#include "driver.hpp"

CASE(a_borrow_keeps_its_root) {
    bw_node *root = own('r'), *child = borrow('c', root), *leaf = borrow('l', child);
    drop({root, child});
    CHECK(destroyed.empty() && leaf->state == BW_LIVE);
    drop(leaf);
    CHECK(destroyed == "r");
}

CASE(a_known_object_has_one_node) {
    bw_node *root = own('r'), *child = borrow('c', root);
    CHECK(borrow('c', root) == child);
    CHECK(borrow('r', child, BW_PARENT) == root);
    CHECK(bw_find(identity('r')) == root && !bw_find(identity('c')));
    drop({child, child, root, root, root});
    CHECK(destroyed == "r" && !bw_find(identity('r')));
}

CASE(a_sibling_or_parent_outlives_its_giver) {
    bw_node *root = own('r'), *list = borrow('l', root), *first = borrow('f', list);
    bw_node *next = borrow('n', first, BW_SIBLING), *parent = borrow('p', first, BW_PARENT);
    kill(first);
    CHECK(next->state == BW_LIVE);
    kill(list);
    CHECK(next->state == BW_KILLED && parent->state == BW_LIVE);
    drop({root, list, first, next, parent});
}

CASE(a_result_keeps_the_arguments) {
    bw_node *root = own('r'), *argument = own('a'), *result = borrow('x', root);
    bw_rely(result, argument, BW_NEEDS);
    drop(argument);
    CHECK(destroyed.empty());
    drop(result);
    CHECK(destroyed == "a");
    drop(root);
}

CASE(a_view_dies_with_its_source) {
    bw_node *root = own('r'), *view = own('v');
    bw_attach(view, root, BW_CHILD, 0);
    bw_close(root);
    CHECK(view->state == BW_CLOSED && destroyed == "vr");
    drop({root, view});
}

CASE(what_comes_from_an_ended_object_has_ended) {
    for (bool kept : {false, true}) {
        bw_node *holder = own('h'), *root = own('r'), *view = own('v'), *member = own('m');
        if (kept) bw_keep(holder, root, BW_ACCUMULATE);
        bw_close(root);
        bw_node *child = borrow('c', root);
        bw_attach(view, root, BW_CHILD, 0);
        bw_rely(member, root, BW_BELONGS);
        CHECK(child->state == BW_CLOSED);
        CHECK(view->state == BW_CLOSED);
        CHECK(member->state == BW_CLOSED);
        drop({holder, root, child, view, member});
    }
}

CASE(an_adopted_child_follows_its_new_parent) {
    bw_node *root = own('r'), *before = borrow('b', root), *after = borrow('a', root);
    bw_node *child = borrow('c', before);
    bw_adopt(after, child, false);
    kill(before);
    CHECK(child->state == BW_LIVE);
    kill(after);
    CHECK(child->state == BW_KILLED);
    drop({root, before, after, child});
}

CASE(an_adopter_takes_over_what_the_child_kept) {
    bw_node *parent = own('p'), *child = own('c');
    give(child, 'k');
    bw_adopt(parent, child, true);
    drop(child);
    CHECK(destroyed.empty());
    drop(parent);
    CHECK(destroyed == "pk");
}
