/* The edges that a call adds: what an object relies on, keeps and adopts. */
#include "bw_graph_core.h"

/* Where a child keeps its parent. The slots of calls are all higher. */
enum { PARENT_SLOT = 1 };

/* The library's global state. */
bw_node bw_library = {.root = &bw_library, .holds = 1, .flags = BW_OWNED};

/* A root lasts as long as all that is borrowed from it, but a view's own bytes do not. */
static bool lasts_as_long_as(const bw_node *node, const bw_node *root) {
    if (node->root != root) return false;
    while (!is_owned(node) && node->source && node->source->kind == BW_EDGE_PART) {
        node = node->source->to;
    }
    return node == root || !is_owned(node);
}

/* The node whose edges stand for what `holder` keeps. */
static bw_node *keeper_for(bw_node *holder) {
    bw_node *owner = is_owned(holder->root) ? holder->root : &bw_library;
    if (is_owned(holder)) return owner;
    bw_node *pocket = first_alike(pocket_of(holder));
    if (!pocket) {
        pocket = new_node(pocket_of(holder));
        pocket->holds = 0;
    }
    bw_join(owner, pocket, BW_EDGE_KEEPS);
    return pocket;
}

/* A borrowed object notes this in its pocket, so that it holds for later wrappers too. */
static void use(bw_node *node, bw_node *used) {
    if (!can_link(used)) {
        inherit_state(node, used);
    } else if (used != node->root && can_link(node)) {
        bw_join(is_owned(node) ? node : keeper_for(node), used, BW_EDGE_USES);
    }
}

void bw_rely(bw_node *node, bw_node *on, bw_reliance how) {
    bw_lock();
    bool is_new = !(node->flags & BW_KNOWN) && can_link(node);
    if (is_new && how == BW_USES) {
        use(node, on);
    } else if (is_new && !lasts_as_long_as(on, node->root)) {
        if (how == BW_BELONGS || !can_link(on)) inherit_state(node, on);
        if (can_link(on)) bw_join(node, on, how == BW_BELONGS ? BW_EDGE_BELONGS : BW_EDGE_NEEDS);
    }
    bw_unlock();
}

static void keep(bw_work *work, bw_node *holder, bw_node *subject, uint64_t slot) {
    bool needed = subject && can_link(subject) && !lasts_as_long_as(subject, holder->root);
    bool constructing = slot == BW_FOR_LIFE && is_owned(holder) && holder->root == holder;
    /* A view's keeps go to its root, where its slots would be mixed up with other views'. */
    if (slot == BW_FOR_LIFE || (is_owned(holder) && holder->root != holder)) slot = BW_ACCUMULATE;
    if (!can_link(holder) || (!needed && !slot)) return;
    /* With nothing to keep or to forget, a borrowed object needs no pocket. */
    if (!needed && !is_owned(holder) && !first_alike(pocket_of(holder))) return;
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
    keep(&work, holder ? holder : &bw_library, subject, slot);
    bw_finish(&work);
}

static void keep_targets(bw_work *work, bw_node *holder, const bw_node *node, bool inherits) {
    for (bw_edge *edge = bw_first_out(node); edge; edge = bw_next_out(edge)) {
        /* The host can give its own copy new pointers, but not one that the library has. */
        bool is_fixed = edge->kind <= BW_EDGE_USES || (!is_owned(holder) && !is_owned(edge->to));
        if (is_pocket(edge->to)) {
            keep_targets(work, holder, edge->to, false);
        } else if (edge->kind == BW_EDGE_SHARES) {
            bw_add_sharer(holder, edge->to);
        } else if (inherits && is_fixed) {
            use(holder, edge->to);
        } else {
            keep(work, holder, edge->to, BW_ACCUMULATE);
        }
    }
}

void bw_pass_on_pocket(bw_work *work, bw_node *holder, const bw_node *subject) {
    bw_node *pocket = first_alike(pocket_of(subject));
    if (pocket) keep_targets(work, holder, pocket, false);
}

static void pass_on(bw_work *work, bw_node *holder, const bw_node *subject, bool inherits) {
    if (holder == subject) return;
    keep_targets(work, holder, subject, inherits);
    if (!is_owned(subject)) bw_pass_on_pocket(work, holder, subject);
}

void bw_pass_on(bw_node *holder, bw_node *subject) {
    bw_work work = {NULL};
    bw_lock();
    pass_on(&work, holder ? holder : &bw_library, subject, false);
    bw_finish(&work);
}

void bw_inherit(bw_node *heir, bw_node *subject) {
    bw_work work = {NULL};
    bw_lock();
    pass_on(&work, heir, subject, !(heir->flags & BW_KNOWN));
    bw_finish(&work);
}

void bw_point_back(bw_node *child, bw_node *parent) {
    bw_work work = {NULL};
    bw_lock();
    if (is_owned(child) && child->root != parent->root && can_link(child) && can_link(parent)) {
        bw_join(keeper_for(parent), child, BW_EDGE_NEEDS);
        keep(&work, child, parent, PARENT_SLOT);
    }
    bw_finish(&work);
}

static bool descends_from(const bw_node *node, const bw_node *ancestor) {
    while (node != ancestor && node->source) node = node->source->to;
    return node == ancestor;
}

static void move_under(bw_work *work, bw_node *parent, bw_node *child) {
    bw_edge *before = child->source;
    if (child->root != parent->root) bw_set_root(child, parent->root);
    bw_set_source(child, parent, BW_CHILD, 0);
    if (before) bw_cut(work, before);
}

void bw_adopt(bw_node *parent, bw_node *child, bool even_owned) {
    bw_work work = {NULL};
    bw_lock();
    bool movable = parent->state == BW_LIVE && child->state == BW_LIVE &&
                   (!child->in || !descends_from(parent, child)) && parent != child;
    if (movable && even_owned && is_owned(child) && !child->source) {
        pass_on(&work, parent, child, false);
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
