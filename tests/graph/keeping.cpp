// Kept arguments: how long they last, and that repeated calls don't pile them up.
#include <cstring>

#include "driver.hpp"

CASE(a_setter_keeps_only_the_latest) {
    bw_node *holder = own('h');
    give(holder, 'a', 1);
    give(holder, 'o', 2);
    give(holder, 'b', 1);
    CHECK(destroyed == "a");
    bw_keep(holder, nullptr, 1);
    CHECK(destroyed == "ab");
    drop(holder);
    CHECK(destroyed == "abho");
}

CASE(a_setter_leaves_what_was_also_added) {
    bw_node *holder = own('h'), *subject = own('s');
    bw_keep(holder, subject, 1);
    bw_keep(holder, subject, BW_ACCUMULATE);
    drop(subject);
    bw_keep(holder, nullptr, 1);
    CHECK(destroyed.empty());
    drop(holder);
}

CASE(keeps_are_deduplicated) {
    bw_node *holder = own('h'), *subject = own('s');
    bw_keep(holder, subject, BW_ACCUMULATE);
    long before = live_blocks();
    for (int i = 0; i < 100; i++) bw_keep(holder, subject, BW_ACCUMULATE);
    CHECK(live_blocks() == before);
    drop({subject, holder});
}

CASE(a_borrowed_holder_keeps_beyond_its_node) {
    bw_node *root = own('r'), *child = borrow('c', root);
    give(child, 'a', 1);
    drop(child);
    CHECK(destroyed.empty());
    child = borrow('c', root);
    give(child, 'b', 1);
    CHECK(destroyed == "a");
    drop({child, root});
    CHECK(destroyed == "arb");
}

CASE(a_kept_part_of_a_view_keeps_the_view) {
    bw_node *root = own('r'), *view = own('v');
    bw_attach(view, root, BW_CHILD, 0);
    bw_node *field = borrow('f', view, BW_PART);
    bw_keep(root, field, BW_ACCUMULATE);
    drop({field, view});
    CHECK(destroyed.empty());
    drop(root);
    CHECK(destroyed == "vr");
}

CASE(the_library_keeps_globals) {
    give(nullptr, 'g', 1);
    bw_collect();
    CHECK(destroyed.empty());
    bw_keep(nullptr, nullptr, 1);
    CHECK(destroyed == "g");
}

CASE(a_copied_argument_passes_on_only_what_it_keeps) {
    bw_node *db = own('d'), *options = own('o');
    give(options, 'k', 1);
    bw_pass_on(db, options);
    drop(options);
    CHECK(destroyed == "o");
    drop(db);
    CHECK(destroyed == "odk");
}

CASE(text_is_copied_and_shared) {
    bw_node *first = bw_text("a\0b", 3, true), *same = bw_text("a\0b", 3, true);
    bw_node *apart = bw_text("a\0b", 3, false), *other = bw_text("a\0c", 3, true);
    CHECK(first == same && first != apart && first != other);
    auto *slice = static_cast<bw_slice *>(first->object);
    CHECK(slice->size == 3 && !std::memcmp(slice->data, "a\0b", 4));
    drop({first, same, apart, other});
}

CASE(empty_text_may_be_null) {
    bw_node *null = bw_text(nullptr, 0, true), *empty = bw_text("", 0, true);
    CHECK(null == empty);
    drop({null, empty});
}
