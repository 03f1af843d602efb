// Objects that the library destroys: which wrappers end, and what is let go.
#include "driver.hpp"

CASE(a_kill_reaches_descendants_and_releases_what_they_kept) {
    bw_node *root = own('r'), *child = borrow('c', root), *leaf = borrow('l', child);
    give(leaf, 'k');
    kill(child);
    CHECK(leaf->state == BW_KILLED && std::string(leaf->killer) == "kill");
    CHECK(root->state == BW_LIVE && destroyed == "k");
    bw_node *reused = borrow('c', root);
    CHECK(reused != child && reused->state == BW_LIVE);
    drop({root, child, leaf, reused});
}

CASE(an_owned_object_is_killed_only_on_request) {
    bw_node *options = own('o');
    kill(options);
    CHECK(options->state == BW_LIVE);
    bw_kill(options, BW_MOVED, true, nullptr);
    CHECK(options->state == BW_MOVED);
    drop(options);
    CHECK(destroyed.empty());
}

CASE(a_kill_reaches_every_alias) {
    bw_node *roots[20], *aliases[20];
    for (int i = 0; i < 20; i++) aliases[i] = borrow('x', roots[i] = own(char('A' + i)));
    kill(aliases[10]);
    for (int i = 0; i < 20; i++) {
        CHECK(aliases[i]->state == BW_KILLED);
        drop({aliases[i], roots[i]});
    }
}

CASE(an_alias_dies_when_the_owner_is_cleared) {
    bw_node *document = own('d'), *element = borrow('e', document);
    bw_node *cursor = own('c'), *alias = borrow('e', cursor);
    bw_invalidate(document, nullptr, "clear");
    CHECK(alias->state == BW_KILLED);
    drop({document, element, cursor, alias});
}

CASE(the_end_of_a_user_leaves_the_object_and_what_it_keeps) {
    bw_node *document = own('d'), *element = borrow('e', document);
    bw_node *cursor = borrow('c', nullptr), *alias = borrow('e', cursor);
    give(element, 'k');
    kill(cursor);
    CHECK(element->state == BW_LIVE && destroyed.empty());
    drop({document, element, cursor, alias});
}

CASE(a_stale_node_leaves_the_new_object_at_its_address_alone) {
    bw_node *root = own('r'), *list = borrow('l', root), *stale = borrow('x', list);
    bw_node *holder = own('h');
    bw_keep(holder, stale, BW_ACCUMULATE);
    bw_invalidate(list, nullptr, "clear");
    bw_node *reused = borrow('x', root);
    give(reused, 'k');
    drop(reused);
    kill(list);
    CHECK(destroyed.empty());
    drop({root, list, stale, holder});
}

CASE(owned_children_close_before_the_library_destroys_their_owner) {
    bw_node *db = borrow('d', nullptr), *table = borrow('t', db);
    bw_node *direct = own('a'), *deep = own('b');
    bw_rely(direct, db, BW_BELONGS);
    bw_rely(deep, table, BW_BELONGS);
    bw_close_children(db);
    CHECK(destroyed.size() == 2 && db->state == BW_LIVE && table->state == BW_LIVE);
    drop({db, table, direct, deep});
}

CASE(clearing_spares_parts_and_what_was_kept) {
    bw_node *root = own('r'), *part = borrow('p', root, BW_PART), *item = borrow('i', part);
    give(item, 'k');
    bw_invalidate(root, nullptr, "clear");
    CHECK(root->state == BW_LIVE && part->state == BW_LIVE && item->state == BW_KILLED);
    CHECK(destroyed.empty());
    drop({root, part, item});
}

CASE(a_key_spares_only_other_keys) {
    bw_node *map = own('m'), *hit = borrow('h', map, BW_CHILD, 1);
    bw_node *other = borrow('o', map, BW_CHILD, 2), *unknown = borrow('u', map);
    bw_filter filter{1, nullptr, 0, false};
    bw_invalidate(map, &filter, "remove");
    CHECK(hit->state == BW_KILLED && unknown->state == BW_KILLED && other->state == BW_LIVE);
    drop({map, hit, other, unknown});
}

CASE(either_of_two_keys_kills) {
    for (std::uint64_t key : {1, 2}) {
        bw_node *map = own('m'), *item = borrow('i', map, BW_CHILD, 1);
        drop(borrow('i', map, BW_CHILD, 2));
        bw_filter filter{key, nullptr, 0, false};
        bw_invalidate(map, &filter, "remove");
        CHECK(item->state == BW_KILLED);
        drop({map, item});
    }
}

CASE(a_type_is_invalidated_under_the_whole_root) {
    const std::uint32_t contact_type = 7;
    bw_node *world = own('w'), *body = borrow('b', world), *other = borrow('o', world);
    bw_node *contact = bw_borrow(identity('c', contact_type), body, BW_CHILD, 0);
    bw_filter filter{0, &contact_type, 1, true};
    bw_invalidate(other, &filter, "step");
    CHECK(contact->state == BW_KILLED && body->state == BW_LIVE && other->state == BW_LIVE);
    drop({world, body, other, contact});
}

CASE(a_claim_ends_borrows_and_takes_over_what_the_object_keeps) {
    bw_node *box = own('b'), *borrowed = borrow('x', box);
    give(borrowed, 'k');
    bw_node *claimed = bw_claim(identity('x'), nullptr, nullptr);
    CHECK(borrowed->state == BW_MOVED && claimed->state == BW_LIVE);
    drop({borrowed, box});
    CHECK(destroyed == "b");
    drop(claimed);
    CHECK(destroyed == "bk");
}
