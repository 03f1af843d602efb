/* Destruction: nodes that nothing holds up, and cycles that no host can reach. */
#include "bw_graph_core.h"

enum colour { UNSEEN, GARBAGE, ON_PATH, ACYCLIC };

/* Each operation searches from its own suspects, so that a small cycle is freed at once, but only
   as far as its budget of edges allows. Suspects that need more wait for a full search, which
   starts once there is credit for the last one. That keeps the total cost linear. */
enum { LEAST_BUDGET = 32, CREDIT_PER_SUSPECT = 16 };

const bw_steward *bw_the_steward;

static bw_node *fresh, *waiting;
static size_t credit, last_cost;

static bool is_held(const bw_node *node) {
    return is_held_by_host(node) || (node->share && (node->flags & BW_DOOMED || bw_is_lent(node)));
}

/* From here on no call can find the node or give it a new edge. */
static void condemn(bw_node *node) {
    if (node->state == BW_LIVE) node->state = BW_CLOSED;
    bw_unlist(node);
}

static void suspect(bw_node **list, bw_node *node) {
    if (node->suspect_link) BW_REMOVE(node, next_suspect, suspect_link);
    BW_INSERT(list, node, next_suspect, suspect_link);
}

static void doom(bw_work *work, bw_node *node) {
    if (node->suspect_link) BW_REMOVE(node, next_suspect, suspect_link);
    node->flags |= BW_DOOMED;
    node->next_work = work->doomed;
    work->doomed = node;
}

void bw_consider(bw_work *work, bw_node *node) {
    if (node->flags & BW_DOOMED) return;
    if (node->share && bw_weigh_share(node)) {
        doom(work, node);
    } else if (is_held(node)) {
        return;
    } else if (!node->in) {
        if (node->flags & BW_DESTROYED && node->holds) return;
        condemn(node);
        doom(work, node);
    } else if (bw_first_out(node) && bw_cycles_possible()) {
        suspect(&fresh, node);
    }
}

void bw_cut(bw_work *work, bw_edge *edge) { bw_consider(work, bw_remove_edge(edge)); }

static bw_node **append(bw_node **end, bw_node *node) {
    if (node->colour == GARBAGE) return end;
    node->colour = GARBAGE;
    node->leads_to = NULL;
    node->next_work = NULL;
    *end = node;
    return &node->next_work;
}

/* Lists the unheld nodes that the suspects lead to, and counts the edges among them. Returns the
   number of edges met, and stops as soon as that is over the budget. */
static size_t gather(bw_node **first, bw_node *suspects, size_t budget) {
    bw_node **end = first;
    size_t cost = 0;
    for (; suspects; suspects = suspects->next_suspect) {
        if (!is_held(suspects)) end = append(end, suspects);
    }
    for (bw_node *node = *first; node; node = node->next_work) {
        for (bw_edge *edge = bw_first_out(node); edge; edge = bw_next_out(edge)) {
            if (++cost > budget) return cost;
            if (is_held(edge->to)) continue;
            edge->to->inner_count++;
            end = append(end, edge->to);
        }
    }
    return cost;
}

static bw_node *enter(bw_node *node, bw_edge *came_by, enum colour colour) {
    node->colour = (uint8_t)colour;
    node->came_by = came_by;
    node->cursor = bw_first_out(node);
    return node;
}

static bw_node *back_from(const bw_node *node) {
    return node->came_by ? node->came_by->from : NULL;
}

/* Clears a node that something outside points at, and all that it leads to. */
static void acquit(bw_node *node) {
    for (node = enter(node, NULL, UNSEEN); node;) {
        bw_edge *edge = node->cursor;
        if (!edge) {
            node = back_from(node);
            continue;
        }
        node->cursor = bw_next_out(edge);
        if (edge->to->colour == GARBAGE) node = enter(edge->to, edge, UNSEEN);
    }
}

static int weakness(const bw_edge *edge) {
    return edge->kind == BW_EDGE_SHARES ? -1 : (int)edge->kind;
}

/* The weakest edge of the search's path, from `start` as far as `last`. */
static bw_edge *weakest_since(const bw_node *start, bw_edge *last) {
    bw_edge *weakest = last;
    for (bw_edge *edge = last; weakest->kind != BW_EDGE_KEEPS && edge->from != start;) {
        edge = edge->from->came_by;
        if (weakness(edge) > weakness(weakest)) weakest = edge;
    }
    return weakest;
}

/* Cuts each cycle that a garbage node leads to, at its weakest edge, so that a child still goes
   before its owner. Edges that lie on no cycle stay, and so keep their order. */
static void cut_cycles(bw_node *node) {
    for (node = enter(node, NULL, ON_PATH); node;) {
        bw_edge *edge = node->cursor;
        if (!edge) {
            node->colour = ACYCLIC;
            node = back_from(node);
            continue;
        }
        node->cursor = bw_next_out(edge);
        bw_node *to = edge->to, *start = to->colour == GARBAGE && to->leads_to ? to->leads_to : to;
        bw_edge *weakest = start->colour == ON_PATH ? weakest_since(start, edge) : NULL;
        bool at_keep = weakest && weakest->kind == BW_EDGE_KEEPS;
        if (at_keep || to->colour == ON_PATH) {
            /* Without this note, a chain would be walked again for each keep that enters it. */
            for (; node != weakest->from; node = back_from(node)) {
                node->colour = GARBAGE;
                node->leads_to = at_keep ? start : NULL;
            }
            bw_remove_edge(weakest);
        } else if (to->colour == GARBAGE) {
            node = enter(to, edge, ON_PATH);
        }
    }
}

static void sweep(bw_work *work, bw_node *gathered) {
    for (bw_node *node = gathered; node; node = node->next_work) {
        if (node->colour == GARBAGE && node->inner_count < node->in_count) acquit(node);
    }
    for (bw_node *node = gathered; node; node = node->next_work) {
        if (node->colour == GARBAGE) cut_cycles(node);
    }
    for (bw_node *node = gathered, *next; node; node = next) {
        bool garbage = node->colour != UNSEEN;
        next = node->next_work;
        node->colour = UNSEEN;
        node->inner_count = 0;
        if (garbage) condemn(node);
        bool is_due = garbage && ((node->share && bw_weigh_share(node)) || !node->in);
        if (is_due) bw_consider(work, node);
    }
}

/* Empties a list of suspects: dooms the garbage among them or, if that would cost more than the
   budget, leaves them waiting. Returns the cost. */
static size_t search(bw_work *work, bw_node **suspects, size_t budget) {
    bw_node *gathered = NULL;
    size_t cost = gather(&gathered, *suspects, budget);
    if (cost > budget) {
        for (; gathered; gathered = gathered->next_work) {
            gathered->colour = UNSEEN;
            gathered->inner_count = 0;
        }
        while (*suspects) suspect(&waiting, *suspects);
    } else {
        for (bw_node *node; (node = *suspects);) BW_REMOVE(node, next_suspect, suspect_link);
        sweep(work, gathered);
    }
    return cost;
}

static void search_fresh(bw_work *work) {
    size_t earned = 0;
    for (bw_node *node = fresh; node; node = node->next_suspect) earned += CREDIT_PER_SUSPECT;
    credit += earned;
    search(work, &fresh, LEAST_BUDGET + earned);
}

static void search_all(bw_work *work) {
    while (fresh) suspect(&waiting, fresh);
    last_cost = search(work, &waiting, SIZE_MAX);
    credit = 0;
}

void bw_run(bw_destructor destructor, void *object) {
    if (!destructor) return;
    bw_unlock();
    destructor(object);
    bw_lock();
}

/* False if that has been put off. */
static bool destroy(bw_node *node) {
    if (bw_the_host && bw_the_host->postpone(node)) return false;
    if (!node->destroy) return true;
    if (bw_the_steward && !bw_the_steward->admit(node)) return false;
    bw_destructor destructor = node->destroy;
    bool is_native = node->identity.family < BW_HOST_VALUE;
    if (bw_leads_to_peer(node) || (is_native && bw_leads_to_peer(&bw_library))) {
        bw_unlock();
        bw_the_host->destroy(destructor, node->object);
        bw_lock();
    } else {
        bw_run(destructor, node->object);
    }
    if (bw_the_steward) bw_the_steward->dismiss();
    return true;
}

void bw_finish(bw_work *work) {
    /* Memory is freed last: in a cycle, some destructor must see an object that has ended. */
    bw_node *destroyed = NULL;
    for (;;) {
        if (!work->doomed && fresh) search_fresh(work);
        if (!work->doomed && waiting && credit >= last_cost) search_all(work);
        bw_node *node = work->doomed;
        if (!node && bw_has_peers() && bw_loosen()) continue;
        if (!node) break;
        work->doomed = node->next_work;
        if (!(node->flags & BW_DESTROYED) && !destroy(node)) continue;
        if (node->share && !(node->marks & BW_HAS_LET_GO)) {
            bw_after_letting_go(work, node);
            continue;
        }
        bw_share *share = node->share ? bw_forget_share(node) : NULL;
        if (share) share->release(share);
        if (node->peer) bw_retire_peer(node);
        /* Only now, so that no thread destroys what this one still needed. */
        for (bw_edge *edge; (edge = bw_first_out(node));) bw_cut(work, edge);
        node->root = node;
        node->flags |= BW_DESTROYED;
        if (node->holds) {
            node->flags &= (uint8_t)~BW_DOOMED;
        } else {
            node->next_work = destroyed;
            destroyed = node;
        }
    }
    for (bw_node *node = destroyed, *next; node; node = next) {
        next = node->next_work;
        bw_run(node->free_storage, node->storage);
        bw_free_node(node);
    }
    bw_unlock();
}

void bw_collect(void) {
    bw_work work = {NULL};
    bw_lock();
    bw_review_lent(&work);
    bw_finish(&work);
    bw_lock();
    search_all(&work);
    bw_finish(&work);
}

void bw_resume(bw_node *first) {
    bw_work work = {first};
    bw_lock();
    bw_finish(&work);
}
