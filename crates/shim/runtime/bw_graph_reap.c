/* Destruction: nodes that nothing holds up, and cycles of keeps that no host can reach. */
#include "bw_graph_core.h"

enum colour { UNSEEN, GARBAGE, ON_PATH, ACYCLIC };

/* How many edges a search may follow for each suspect that has turned up since the last one. This
   frees a small cycle at once, and keeps the total cost linear in a large graph. */
enum { CREDIT_PER_SUSPECT = 16 };

static bw_node *suspects;
static size_t credit, last_cost;

static bool is_held(const bw_node *node) { return node->state == BW_LIVE && node->holds; }

/* From here on no call can find the node or give it a new edge. */
static void condemn(bw_node *node) {
    if (node->state == BW_LIVE) node->state = BW_CLOSED;
    bw_unlist(node);
}

void bw_consider(bw_work *work, bw_node *node) {
    if (is_held(node) || node->flags & BW_DOOMED) return;
    if (!node->in) {
        if (node->flags & BW_DESTROYED && node->holds) return;
        if (node->suspect_link) BW_REMOVE(node, next_suspect, suspect_link);
        condemn(node);
        node->flags |= BW_DOOMED;
        node->next_work = work->doomed;
        work->doomed = node;
    } else if (bw_first_out(node) && bw_cycles_possible()) {
        if (!node->suspect_link) BW_INSERT(&suspects, node, next_suspect, suspect_link);
        credit += CREDIT_PER_SUSPECT;
    }
}

void bw_cut(bw_work *work, bw_edge *edge) { bw_consider(work, bw_remove_edge(edge)); }

/* Lists the unheld nodes that the suspects lead to, and counts the edges among them. */
static bw_node *gather(void) {
    bw_node *first = NULL, **end = &first;
    while (suspects) {
        bw_node *node = suspects;
        BW_REMOVE(node, next_suspect, suspect_link);
        if (is_held(node)) continue;
        node->colour = GARBAGE;
        *end = node;
        end = &node->next_work;
    }
    *end = NULL;
    last_cost = 0;
    for (bw_node *node = first; node; node = node->next_work) {
        for (bw_edge *edge = bw_first_out(node); edge; edge = bw_next_out(edge)) {
            last_cost++;
            if (is_held(edge->to)) continue;
            edge->to->inner_count++;
            if (edge->to->colour == GARBAGE) continue;
            edge->to->colour = GARBAGE;
            *end = edge->to;
            end = &edge->to->next_work;
            *end = NULL;
        }
    }
    return first;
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

/* Cuts each cycle that a garbage node leads to, at a keep, so that a child still goes before its
   owner. Edges that lie on no cycle stay, and so keep their order. */
static void cut_cycles(bw_node *node) {
    for (node = enter(node, NULL, ON_PATH); node;) {
        bw_edge *edge = node->cursor;
        if (!edge) {
            node->colour = ACYCLIC;
            node = back_from(node);
            continue;
        }
        node->cursor = bw_next_out(edge);
        if (edge->to->colour == GARBAGE) {
            node = enter(edge->to, edge, ON_PATH);
        } else if (edge->to->colour == ON_PATH) {
            bw_edge *weakest = edge;
            while (weakest->kind != BW_EDGE_KEEPS && weakest->from != edge->to) {
                weakest = weakest->from->came_by;
            }
            for (; node != weakest->from; node = back_from(node)) node->colour = GARBAGE;
            bw_remove_edge(weakest);
        }
    }
}

static void collect(bw_work *work) {
    bw_node *gathered = gather();
    credit = 0;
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
        if (garbage && !node->in) bw_consider(work, node);
    }
}

/* Runs a destructor, which may do anything, without the lock. */
static void run(bw_destructor destructor, void *object) {
    if (!destructor) return;
    bw_unlock();
    destructor(object);
    bw_lock();
}

void bw_finish(bw_work *work) {
    /* Memory is freed last: in a cycle, some destructor must see an object that has ended. */
    bw_node *destroyed = NULL;
    for (;;) {
        if (!work->doomed && suspects && credit >= last_cost) collect(work);
        bw_node *node = work->doomed;
        if (!node) break;
        work->doomed = node->next_work;
        if (!(node->flags & BW_DESTROYED)) run(node->destroy, node->object);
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
        run(node->free_storage, node->storage);
        bw_free_node(node);
    }
    bw_unlock();
}

void bw_collect(void) {
    bw_work work = {NULL};
    bw_lock();
    if (suspects) collect(&work);
    bw_finish(&work);
}
