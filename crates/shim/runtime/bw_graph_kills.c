/* How objects end, and which others end with them. */
#include "bw_graph_core.h"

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

/* Appends a node or, for a pocket, the nodes of its object. */
static bw_node **mark_dependent(bw_node **end, bw_node *node) {
    if (!is_pocket(node)) return mark(end, node);
    bw_identity identity = {node->identity.address, node->identity.family & ~POCKET, 0};
    for (node = first_alike(identity); node; node = next_alike(node)) {
        if (!is_owned(node)) end = mark(end, node);
    }
    return end;
}

/* Extends a list with what depends on it by edges up to `deepest`. */
static void mark_dependents(bw_node *first, bw_node **end, bw_edge_kind deepest, bool aliases) {
    for (bw_node *node = first; node; node = node->next_work) {
        if (aliases && is_original(node)) end = mark_aliases(end, node, false);
        for (bw_edge *edge = node->in; edge; edge = edge->next_in) {
            if (edge->kind <= deepest) end = mark_dependent(end, edge->from);
        }
    }
}

void bw_set_root(bw_node *node, bw_node *root) {
    bw_node *moved = NULL;
    mark_dependents(node, mark(&moved, node), BW_EDGE_PART, false);
    for (; moved; moved = moved->next_work) {
        moved->root = root;
        moved->clan = root->clan;
        moved->colour = 0;
    }
}

static void forget_in_pockets(bw_node *node) {
    for (bw_edge *edge = node->in, *next; edge; edge = next) {
        next = edge->next_in;
        if (edge->kind == BW_EDGE_USES && is_pocket(edge->from)) bw_remove_edge(edge);
    }
}

/* Ends the marked nodes and all that depends on them. What they kept is let go only if they are
   surely `gone`, so that a wrong guess about the rest leaves no dangling pointer. */
static void end_all(bw_work *work, bw_node *first, bw_node **end, enum bw_state state,
                    const char *killer, bool gone) {
    bool killed = state == BW_KILLED;
    mark_dependents(first, end, killed ? BW_EDGE_USES : BW_EDGE_BELONGS, killed);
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
        if (gone && killed) forget_in_pockets(node);
    }
    for (bw_node *node = first, *next; node; node = next) {
        next = node->next_work;
        node->colour = 0;
        bw_consider(work, node);
    }
}

void bw_end_node(bw_work *work, bw_node *node, enum bw_state state, const char *killer) {
    bw_node *first = NULL, **end = mark(&first, node);
    end_all(work, first, end, state, killer, false);
}

void bw_close(bw_node *node) {
    bw_work work = {NULL};
    bw_lock();
    if (is_owned(node)) bw_end_node(&work, node, BW_CLOSED, NULL);
    bw_finish(&work);
}

void bw_expire(bw_node *node) {
    bw_work work = {NULL};
    bw_lock();
    /* It has not been destroyed, so its other wrappers live on. */
    if (node->marks & BW_PASSED) {
        bw_end_node(&work, node, BW_MOVED, "lent to a callback, which has returned");
    }
    node->holds--;
    bw_consider(&work, node);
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
    if (state == BW_MOVED && bw_lend_solely(node)) {
        bw_finish(&work);
        return;
    }
    if (state == BW_KILLED) node = acted_on(node);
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
    bw_node *owner = bw_has_peers() ? first_owner(identity) : NULL;
    if (owner && bw_take_back(owner)) {
        bw_finish(&work);
        return owner;
    }
    for (bw_node *alias = first_alike(identity); alias; alias = next_alike(alias)) {
        if (!is_owned(alias)) end = mark(end, alias);
    }
    bw_node *node = bw_new_owned(identity, object, destroy);
    if (first) bw_pass_on_pocket(&work, node, first);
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
   as long as the object that it lies in, and so does a cursor on it, but what was borrowed from
   either does not. */
static enum verdict judge(const bw_edge *edge, const bw_filter *filter, bool emptied) {
    const bw_node *node = edge->from;
    if (edge->kind == BW_EDGE_PART || (edge->kind == BW_EDGE_USES && is_owned(node))) {
        return emptied || has_key(filter, node) ? EMPTY : SEARCH;
    }
    if (edge->kind > BW_EDGE_BELONGS || (edge->kind == BW_EDGE_BELONGS && is_owned(node))) {
        return SPARE;
    }
    if (emptied) return KILL;
    bool comparable = filter->key && node->key && !((filter->key ^ node->key) >> BW_KEY_BITS);
    bool same_key = !comparable || has_key(filter, node);
    if (same_key && has_type(filter, node)) return KILL;
    return filter->whole_root ? SEARCH : SPARE;
}

void bw_invalidate(bw_node *node, const bw_filter *filter, const char *killer) {
    bw_work work = {NULL};
    bw_node *searched = NULL, **searched_end = &searched, *victims = NULL, **end = &victims;
    bw_lock();
    node = filter && filter->whole_root ? node->root : acted_on(node);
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
