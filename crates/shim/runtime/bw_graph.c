/* The graph's operations: what each effect of a call does to nodes and edges. */
#include <stdlib.h>
#include <string.h>

#include "bw_graph_core.h"

/* A borrowed object's node lasts only while something refers to it, but what the object keeps must
   last as long as the object. That goes in its pocket: a node that its owner keeps. */
#define POCKET 0x80000000u

/* An object that many roots return gets a node for each. A search gives up after this many, which
   is harmless, because a kill reaches them all. */
enum { MOST_ALIASES_SEARCHED = 8 };

/* The library's global state. */
static bw_node library = {.root = &library, .holds = 1, .flags = BW_OWNED};

static bool is_owned(const bw_node *node) { return node->flags & BW_OWNED; }

/* A node that has ended must get no new edge, or it would be destroyed twice. */
static bool can_link(const bw_node *node) { return !(node->flags & (BW_DOOMED | BW_DESTROYED)); }

static bw_node *first_alike(bw_identity identity) {
    return bw_alike(bw_bucket(bw_hash_identity(identity)), identity);
}

static bw_node *next_alike(const bw_node *node) {
    return bw_alike(node->next_alike, node->identity);
}

static bw_node *new_node(bw_identity identity) {
    return bw_new_node(identity, bw_hash_identity(identity));
}

static bw_identity pocket_of(const bw_node *node) {
    return (bw_identity){node->identity.address, node->identity.family | POCKET, 0};
}

static bw_node *new_owned(bw_identity identity, void *object, bw_destructor destroy) {
    bw_node *node = new_node(identity);
    node->flags = BW_OWNED;
    node->object = object;
    node->destroy = destroy;
    return node;
}

bw_node *bw_own(bw_identity identity, void *object, bw_destructor destroy) {
    bw_lock();
    bw_node *node = new_owned(identity, object, destroy);
    bw_unlock();
    return node;
}

bw_node *bw_find(bw_identity identity) {
    bw_lock();
    bw_node *node = first_alike(identity);
    while (node && !is_owned(node)) node = next_alike(node);
    if (node) node->holds++;
    bw_unlock();
    return node;
}

static void free_text(void *slice) {
    bw_slice_release(slice);
    free(slice);
}

bw_node *bw_text(const char *data, size_t size, bool shared) {
    if (!size) data = ""; /* An empty view may be null, which `memcpy` forbids. */
    uint64_t hash = bw_key(data, size);
    bw_lock();
    bw_node *node = shared ? bw_bucket(hash) : NULL;
    while (node && !(node->identity.family == BW_TEXT && node->hash == hash && node->key == size &&
                     !memcmp(node->identity.address, data, size))) {
        node = node->next_alike;
    }
    if (node) {
        node->holds++;
    } else {
        bw_slice *slice = bw_allocate(sizeof *slice + size + 1);
        char *copy = memcpy(slice + 1, data, size);
        copy[size] = '\0';
        *slice = (bw_slice){.data = copy, .size = size};
        node = bw_new_node((bw_identity){copy, BW_TEXT, BW_TEXT}, hash);
        node->flags = BW_OWNED;
        node->key = size;
        node->object = slice;
        node->destroy = free_text;
        if (!shared) bw_unlist(node);
    }
    bw_unlock();
    return node;
}

void bw_hold(bw_node *node) {
    bw_lock();
    node->holds++;
    bw_unlock();
}

void bw_release(bw_node *node, void *storage, bw_destructor free_storage) {
    bw_work work = {NULL};
    bw_lock();
    if (storage) {
        node->storage = storage;
        node->free_storage = free_storage;
    }
    node->holds--;
    bw_consider(&work, node);
    bw_finish(&work);
}

/* Whether a walk may drop this node from its chain: it has a source, and no other edge that might
   lead to the true owner. */
static bool can_skip(const bw_node *node) {
    return node->source && node->out == node->source && !node->source->next_out;
}

/* A callback or another thread may end an object during the very call that makes a new one from
   it. */
static void inherit_state(bw_node *node, const bw_node *from) {
    if (from->state == BW_LIVE || node->state != BW_LIVE) return;
    node->killer = from->killer;
    node->state = from->state;
    if (!is_owned(node)) bw_unlist(node);
}

static void set_source(bw_node *node, bw_node *giver, bw_relation relation, uint64_t key) {
    inherit_state(node, giver);
    if (!can_link(giver)) return;
    if (relation == BW_SIBLING && can_skip(giver)) giver = giver->source->to;
    while (relation == BW_PARENT && can_skip(giver)) giver = giver->source->to;
    node->source = bw_add_edge(node, giver, relation == BW_PART ? BW_EDGE_PART : BW_EDGE_SOURCE, 0);
    node->root = giver->root;
    node->key = key;
}

/* Only the keys of its own source say where an object is. */
static void add_key(bw_node *node, const bw_node *giver, uint64_t key) {
    if (!key || !node->source || node->source->to != giver) return;
    if (node->key && node->key != key) node->flags |= BW_MANY_KEYS;
    node->key = key;
}

bw_node *bw_borrow(bw_identity identity, bw_node *source, bw_relation relation, uint64_t key) {
    bw_lock();
    bw_node *node = first_alike(identity);
    for (int searched = 1; node && !is_owned(node); searched++) {
        if (node->state == BW_LIVE && (source ? node->root == source->root : !node->source)) break;
        node = searched < MOST_ALIASES_SEARCHED ? next_alike(node) : NULL;
    }
    if (node) {
        node->holds++;
        node->flags |= BW_KNOWN;
        add_key(node, source, key);
    } else {
        node = new_node(identity);
        if (source) set_source(node, source, relation, key);
        /* With no owner to end its keeps, it must take none. */
        if (source && !node->source) node->flags |= BW_DESTROYED;
    }
    bw_unlock();
    return node;
}

void bw_attach(bw_node *view, bw_node *source, bw_relation relation, uint64_t key) {
    bw_lock();
    if (can_link(view)) set_source(view, source, relation, key);
    bw_unlock();
}

/* A root lasts as long as all that is borrowed from it, but a view's own bytes do not. */
static bool lasts_as_long_as(const bw_node *node, const bw_node *root) {
    if (node->root != root) return false;
    while (!is_owned(node) && node->source && node->source->kind == BW_EDGE_PART) {
        node = node->source->to;
    }
    return node == root || !is_owned(node);
}

void bw_rely(bw_node *node, bw_node *on, bool belongs) {
    bw_lock();
    if (!lasts_as_long_as(on, node->root) && !(node->flags & BW_KNOWN) && can_link(node)) {
        if (belongs || !can_link(on)) inherit_state(node, on);
        if (can_link(on)) bw_join(node, on, belongs ? BW_EDGE_BELONGS : BW_EDGE_NEEDS);
    }
    bw_unlock();
}

/* The node whose edges stand for what `holder` keeps. */
static bw_node *keeper_for(bw_node *holder) {
    bw_node *owner = is_owned(holder->root) ? holder->root : &library;
    if (is_owned(holder)) return owner;
    bw_node *pocket = first_alike(pocket_of(holder));
    if (!pocket) {
        pocket = new_node(pocket_of(holder));
        pocket->holds = 0;
    }
    bw_join(owner, pocket, BW_EDGE_KEEPS);
    return pocket;
}

static void keep(bw_work *work, bw_node *holder, bw_node *subject, uint64_t slot) {
    bool needed = subject && can_link(subject) && !lasts_as_long_as(subject, holder->root);
    bool constructing = slot == BW_FOR_LIFE && is_owned(holder) && holder->root == holder;
    /* A view's keeps go to its root, where its slots would be mixed up with other views'. */
    if (slot == BW_FOR_LIFE || (is_owned(holder) && holder->root != holder)) slot = BW_ACCUMULATE;
    if (!can_link(holder) || (!needed && !slot)) return;
    bw_node *keeper = keeper_for(holder);
    if (!slot) {
        bw_join(keeper, subject, constructing ? BW_EDGE_NEEDS : BW_EDGE_KEEPS);
        return;
    }
    bw_edge *before = keeper->slots;
    while (before && before->slot != slot) before = before->next_out;
    if (before && before->to == subject) return;
    if (needed) bw_add_edge(keeper, subject, BW_EDGE_KEEPS, slot);
    if (before) bw_cut(work, before);
}

void bw_keep(bw_node *holder, bw_node *subject, uint64_t slot) {
    bw_work work = {NULL};
    bw_lock();
    keep(&work, holder ? holder : &library, subject, slot);
    bw_finish(&work);
}

static void keep_targets(bw_work *work, bw_node *holder, const bw_node *node) {
    for (bw_edge *edge = bw_first_out(node); edge; edge = bw_next_out(edge)) {
        if (edge->to->identity.family & POCKET) {
            keep_targets(work, holder, edge->to);
        } else {
            keep(work, holder, edge->to, BW_ACCUMULATE);
        }
    }
}

static void pass_on_pocket(bw_work *work, bw_node *holder, const bw_node *subject) {
    bw_node *pocket = first_alike(pocket_of(subject));
    if (pocket) keep_targets(work, holder, pocket);
}

static void pass_on(bw_work *work, bw_node *holder, const bw_node *subject) {
    keep_targets(work, holder, subject);
    if (!is_owned(subject)) pass_on_pocket(work, holder, subject);
}

void bw_pass_on(bw_node *holder, bw_node *subject) {
    bw_work work = {NULL};
    bw_lock();
    if (holder != subject) pass_on(&work, holder ? holder : &library, subject);
    bw_finish(&work);
}

/* Appends a node to a list, once, and returns the list's new end. The list is threaded through
   `next_work`, and whoever walks it last clears each colour. */
static bw_node **mark(bw_node **end, bw_node *node) {
    if (node->colour || !can_link(node)) return end;
    node->colour = 1;
    node->next_work = NULL;
    *end = node;
    return &node->next_work;
}

/* Appends a node and the others of its object. One that is unlisted has none, since the library
   may have reused its address. */
static bw_node **mark_aliases(bw_node **end, bw_node *node, bool even_owned) {
    end = mark(end, node);
    if (!node->alike_link) return end;
    for (bw_node *alias = first_alike(node->identity); alias; alias = next_alike(alias)) {
        if (even_owned || !is_owned(alias)) end = mark(end, alias);
    }
    return end;
}

/* The root that first gave an object is taken for its owner, and later ones for mere users. */
static bool is_original(const bw_node *node) {
    return !is_owned(node) && node->alike_link && !next_alike(node);
}

/* Extends a list with what depends on it by edges up to `deepest`. */
static void mark_dependents(bw_node *first, bw_node **end, bw_edge_kind deepest, bool aliases) {
    for (bw_node *node = first; node; node = node->next_work) {
        if (aliases && is_original(node)) end = mark_aliases(end, node, false);
        for (bw_edge *edge = node->in; edge; edge = edge->next_in) {
            if (edge->kind <= deepest) end = mark(end, edge->from);
        }
    }
}

static bool descends_from(const bw_node *node, const bw_node *ancestor) {
    while (node != ancestor && node->source) node = node->source->to;
    return node == ancestor;
}

static void move_under(bw_work *work, bw_node *parent, bw_node *child) {
    bw_edge *before = child->source;
    if (child->root != parent->root) {
        bw_node *moved = NULL;
        mark_dependents(child, mark(&moved, child), BW_EDGE_PART, false);
        for (; moved; moved = moved->next_work) {
            moved->root = parent->root;
            moved->colour = 0;
        }
    }
    set_source(child, parent, BW_CHILD, 0);
    if (before) bw_cut(work, before);
}

void bw_adopt(bw_node *parent, bw_node *child, bool even_owned) {
    bw_work work = {NULL};
    bw_lock();
    bool movable = parent->state == BW_LIVE && child->state == BW_LIVE &&
                   (!child->in || !descends_from(parent, child)) && parent != child;
    if (movable && even_owned && is_owned(child) && !child->source) {
        pass_on(&work, parent, child);
        child->flags &= (uint8_t)~BW_OWNED;
        child->destroy = NULL;
        move_under(&work, parent, child);
    } else if (movable && child->root == parent->root && !is_owned(child)) {
        move_under(&work, parent, child);
    } else {
        keep(&work, parent, child, BW_ACCUMULATE);
    }
    bw_finish(&work);
}

static void empty_pocket(bw_work *work, const bw_node *node) {
    bw_node *pocket = first_alike(pocket_of(node));
    while (pocket && pocket->in) bw_cut(work, pocket->in);
}

/* Ends the marked nodes and all that depends on them. What they kept is let go only if they are
   surely `gone`, so that a wrong guess about the rest leaves no dangling pointer. */
static void end_all(bw_work *work, bw_node *first, bw_node **end, enum bw_state state,
                    const char *killer, bool gone) {
    mark_dependents(first, end, BW_EDGE_BELONGS, state == BW_KILLED);
    for (bw_node *node = first; node; node = node->next_work) {
        if (node->state == BW_LIVE) {
            node->killer = killer;
            node->state = (uint8_t)state;
        }
        if (state == BW_CLOSED || is_owned(node) || !node->alike_link) continue;
        /* The library may reuse the address. */
        bw_unlist(node);
        /* Aliases share a pocket, which a survivor still needs. */
        if (gone && !first_alike(node->identity)) empty_pocket(work, node);
    }
    for (bw_node *node = first, *next; node; node = next) {
        next = node->next_work;
        node->colour = 0;
        bw_consider(work, node);
    }
}

void bw_close(bw_node *node) {
    bw_work work = {NULL};
    bw_node *first = NULL;
    bw_lock();
    if (is_owned(node)) {
        bw_node **end = mark(&first, node);
        end_all(&work, first, end, BW_CLOSED, NULL, false);
    }
    bw_finish(&work);
}

void bw_close_children(bw_node *node) {
    enum { BELONGS = 2 };
    bw_work work = {NULL};
    bw_node *dying = NULL, *first = NULL, **end = &first;
    bw_lock();
    bw_node **dying_end = mark_aliases(&dying, node, false);
    mark_dependents(dying, dying_end, BW_EDGE_BELONGS, true);
    for (bw_node *owner = dying; owner; owner = owner->next_work) {
        for (bw_edge *edge = owner->in; edge; edge = edge->next_in) {
            if (edge->kind == BW_EDGE_BELONGS && edge->from->colour) edge->from->colour = BELONGS;
        }
    }
    for (bw_node *next; dying; dying = next) {
        bool child = dying->colour == BELONGS && is_owned(dying) && dying != node;
        next = dying->next_work;
        dying->colour = 0;
        if (child) end = mark(end, dying);
    }
    end_all(&work, first, end, BW_CLOSED, NULL, false);
    bw_finish(&work);
}

void bw_kill(bw_node *node, enum bw_state state, bool even_owned, const char *killer) {
    bw_work work = {NULL};
    bw_node *first = NULL, **end = &first;
    bw_lock();
    if (node->alike_link && (even_owned || !is_owned(node))) {
        end = mark_aliases(end, node, even_owned);
    }
    for (bw_node *alias = first; alias; alias = alias->next_work) {
        alias->flags &= (uint8_t)~BW_OWNED;
        alias->destroy = NULL;
    }
    /* A view's own bytes are the host's to free, but what it stands for has gone. */
    if (!first && is_owned(node) && node->source) end = mark(end, node);
    end_all(&work, first, end, state, killer, state == BW_KILLED);
    bw_finish(&work);
}

bw_node *bw_claim(bw_identity identity, void *object, bw_destructor destroy) {
    bw_work work = {NULL};
    bw_node *first = NULL, **end = &first;
    bw_lock();
    for (bw_node *alias = first_alike(identity); alias; alias = next_alike(alias)) {
        if (!is_owned(alias)) end = mark(end, alias);
    }
    bw_node *node = new_owned(identity, object, destroy);
    if (first) pass_on_pocket(&work, node, first);
    end_all(&work, first, end, BW_MOVED, "handed over to a new owner", true);
    bw_finish(&work);
    return node;
}

static bool has_type(const bw_filter *filter, const bw_node *node) {
    for (size_t i = 0; i < filter->type_count; i++) {
        if (filter->types[i] == node->identity.type) return true;
    }
    return !filter->types;
}

static bool has_key(const bw_filter *filter, const bw_node *node) {
    return filter->key && (node->key == filter->key || node->flags & BW_MANY_KEYS);
}

enum verdict { SPARE, SEARCH, EMPTY, KILL };

/* What an invalidation does to a node that depends on one being searched or emptied. A part lasts
   as long as the object that it lies in, but what was borrowed from it does not. */
static enum verdict judge(const bw_edge *edge, const bw_filter *filter, bool emptied) {
    const bw_node *node = edge->from;
    if (edge->kind > BW_EDGE_BELONGS || (edge->kind == BW_EDGE_BELONGS && is_owned(node))) {
        return SPARE;
    }
    if (edge->kind == BW_EDGE_PART) {
        return emptied || has_key(filter, node) ? EMPTY : SEARCH;
    }
    if (emptied) return KILL;
    bool same_key = !filter->key || !node->key || has_key(filter, node);
    if (same_key && has_type(filter, node)) return KILL;
    return filter->whole_root ? SEARCH : SPARE;
}

void bw_invalidate(bw_node *node, const bw_filter *filter, const char *killer) {
    bw_work work = {NULL};
    bw_node *searched = NULL, **searched_end = &searched, *victims = NULL, **end = &victims;
    bw_lock();
    if (filter && filter->whole_root) node = node->root;
    searched_end = mark_aliases(searched_end, node, true);
    for (bw_node *giver = searched; giver; giver = giver->next_work) {
        bool emptied = !filter || giver->colour == EMPTY;
        for (bw_edge *edge = giver->in; edge; edge = edge->next_in) {
            enum verdict verdict = edge->from->colour ? SPARE : judge(edge, filter, emptied);
            if (verdict == KILL) {
                end = mark(end, edge->from);
            } else if (verdict != SPARE && can_link(edge->from)) {
                searched_end = mark(searched_end, edge->from);
                edge->from->colour = (uint8_t)verdict;
            }
        }
    }
    for (; searched; searched = searched->next_work) searched->colour = 0;
    end_all(&work, victims, end, BW_KILLED, killer, false);
    bw_finish(&work);
}
