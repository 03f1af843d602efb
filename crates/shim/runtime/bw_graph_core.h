/* What the graph's files share. Everything here needs the lock. */
#ifndef BW_GRAPH_CORE_H
#define BW_GRAPH_CORE_H

#include "bw_graph.h"

enum bw_flag {
    BW_OWNED = 1,
    /* More than one call has returned it, so it already has the edges of a new object. */
    BW_KNOWN = 2,
    /* It is in some thread's list of nodes to destroy. */
    BW_DOOMED = 4,
    BW_DESTROYED = 8,
    /* It was borrowed under different keys, so no one key can spare it. */
    BW_MANY_KEYS = 16,
    /* It stands for what some views point at, and they are its parts. */
    BW_TARGET = 32
};

enum bw_mark {
    /* It is a callback's argument. */
    BW_PASSED = 1,
    /* Its share came from the library, and it has only what the host gave it to keep. */
    BW_CO_OWNED = 2,
    BW_HAS_LET_GO = 4,
    /* Its holds are those of wrappers that no program can reach. */
    BW_ABANDONED = 8,
    /* It is in a list that runs through `next_lead`. */
    BW_LISTED = 16
};

/* Strongest first. A cycle is cut at its weakest edge. */
typedef enum bw_edge_kind {
    /* The first three carry any end from `to` back to `from`, and the fourth a kill. */
    BW_EDGE_SOURCE,
    BW_EDGE_PART,
    BW_EDGE_BELONGS,
    BW_EDGE_USES,
    BW_EDGE_NEEDS,
    BW_EDGE_KEEPS,
    /* `from` is taken to have one of the library's shares. Only C++ can cut it, so no cycle does.
     */
    BW_EDGE_SHARES
} bw_edge_kind;

struct bw_edge {
    bw_node *from, *to;
    bw_edge *next_out, **out_link;
    bw_edge *next_in, **in_link;
    uint64_t slot;
    bw_edge_kind kind;
    bool may_close_cycle;
};

/* Intrusive lists, in which `link` points at whatever points at the item. */
#define BW_INSERT(head, item, next, link)                                                          \
    do {                                                                                           \
        (item)->next = *(head);                                                                    \
        if ((item)->next) (item)->next->link = &(item)->next;                                      \
        (item)->link = (head);                                                                     \
        *(head) = (item);                                                                          \
    } while (0)

#define BW_REMOVE(item, next, link)                                                                \
    do {                                                                                           \
        *(item)->link = (item)->next;                                                              \
        if ((item)->next) (item)->next->link = (item)->link;                                       \
        (item)->link = NULL;                                                                       \
    } while (0)

/* One operation's nodes to destroy. */
typedef struct bw_work {
    bw_node *doomed;
} bw_work;

/* bw_graph_nodes.c */
void bw_lock(void);
void bw_unlock(void);
__attribute__((noreturn)) void bw_give_up(void);
void *bw_allocate(size_t size);
uint64_t bw_hash_identity(bw_identity identity);
bw_node *bw_new_node(bw_identity identity, uint64_t hash);
void bw_free_node(bw_node *node);
void bw_unlist(bw_node *node);
/* The first node, and then the next, with this hash and identity. */
bw_node *bw_bucket(uint64_t hash);
bw_node *bw_alike(bw_node *from, bw_identity identity);
bw_edge *bw_add_edge(bw_node *from, bw_node *to, bw_edge_kind kind, uint64_t slot);
/* Adds an edge, or strengthens one outside a slot that already joins the two. */
void bw_join(bw_node *from, bw_node *to, bw_edge_kind kind);
/* Removes an edge and returns the node that it pointed at. */
bw_node *bw_remove_edge(bw_edge *edge);
bw_edge *bw_first_out(const bw_node *node);
bw_edge *bw_next_out(const bw_edge *edge);
bool bw_cycles_possible(void);

/* bw_graph.c */
bw_node *bw_new_owned(bw_identity identity, void *object, bw_destructor destroy);
void bw_set_source(bw_node *node, bw_node *giver, bw_relation relation, uint64_t key);

/* bw_graph_keeps.c */
void bw_pass_on_pocket(bw_work *work, bw_node *holder, const bw_node *subject);

/* bw_graph_kills.c */
/* Of a node and of all that has it as its source. */
void bw_set_root(bw_node *node, bw_node *root);

/* Ends a node and what depends on it. */
void bw_end_node(bw_work *work, bw_node *node, enum bw_state state, const char *killer);

/* bw_graph_shares.c */
/* Whether shares that no edge accounts for keep a node. */
bool bw_is_lent(const bw_node *node);
/* Brings a shared node up to date, and tells whether it is time for it to let go. */
bool bw_weigh_share(bw_node *node);
void bw_after_letting_go(bw_work *work, bw_node *node);
void bw_add_sharer(bw_node *holder, bw_node *subject);
/* Makes the library the sole owner of a peer, or takes that back. Each tells whether it applied. */
bool bw_lend_solely(bw_node *node);
bool bw_take_back(bw_node *node);
/* Gives the share that a node had, for the caller to release. */
bw_share *bw_forget_share(bw_node *node);
void bw_review_lent(bw_work *work);

/* bw_graph_peers.c */
void bw_grip(bw_peer *peer);
/* Notes that a peer may need its grip no longer. */
void bw_doubt_grip(bw_peer *peer);
/* Ends one such grip, for which it may give up the lock. False if there was none to look at. */
bool bw_loosen(void);
void bw_retire_peer(bw_node *node);
/* The peer after this one, or the first. */
bw_peer *bw_next_peer(const bw_peer *peer);

/* bw_graph_survey.c */
/* Notes that a node leads to a peer, and so does all that leads to it. */
void bw_mark_leads(bw_node *node);
/* Notes that there is a new way to a node, and so to all that it leads to. */
void bw_restore(bw_node *node);

/* bw_graph_reap.c */
/* Runs a destructor, which may do anything, without the lock. It may be null. */
void bw_run(bw_destructor destructor, void *object);
/* Notes that a node may have lost the last thing that held it up. */
void bw_consider(bw_work *work, bw_node *node);
void bw_cut(bw_work *work, bw_edge *edge);
/* Ends an operation: destroys what it doomed, and gives up the lock. */
void bw_finish(bw_work *work);

/* A borrowed object's node lasts only while something refers to it, but what the object keeps must
   last as long as the object. That goes in its pocket: a node that its owner keeps. */
#define POCKET 0x80000000u

static inline bool is_owned(const bw_node *node) { return node->flags & BW_OWNED; }

/* An object that the library has taken over still exists, and has yet to pass on what it keeps. */
static inline bool is_held_by_host(const bw_node *node) {
    return node->holds && !(node->marks & BW_ABANDONED) &&
           (node->state == BW_LIVE || (node->state == BW_MOVED && !is_owned(node)));
}

/* Whether it stands for its object, as one that only lingers does not. */
static inline bool is_owner(const bw_node *node) {
    return is_owned(node) && (node->state == BW_LIVE || !node->share);
}

static inline bw_node *held(bw_node *node) {
    node->holds++;
    node->marks &= (uint8_t)~BW_ABANDONED;
    if (bw_lead_of(node)) bw_restore(node);
    return node;
}

/* A node that has ended must get no new edge, or it would be destroyed twice. */
static inline bool can_link(const bw_node *node) {
    return !(node->flags & (BW_DOOMED | BW_DESTROYED));
}

static inline bw_node *first_alike(bw_identity identity) {
    return bw_alike(bw_bucket(bw_hash_identity(identity)), identity);
}

static inline bw_node *next_alike(const bw_node *node) {
    return bw_alike(node->next_alike, node->identity);
}

static inline bw_node *first_owner(bw_identity identity) {
    bw_node *node = first_alike(identity);
    while (node && !is_owner(node)) node = next_alike(node);
    return node;
}

static inline bw_node *new_node(bw_identity identity) {
    return bw_new_node(identity, bw_hash_identity(identity));
}

static inline bw_identity pocket_of(const bw_node *node) {
    return (bw_identity){node->identity.address, node->identity.family | POCKET, 0};
}

static inline bool is_pocket(const bw_node *node) { return node->identity.family & POCKET; }

static inline void empty_pocket(bw_work *work, const bw_node *node) {
    bw_node *pocket = first_alike(pocket_of(node));
    while (pocket && pocket->in) bw_cut(work, pocket->in);
}

/* The object that a call on this one acts on: its target if it is a view of one. */
static inline bw_node *acted_on(bw_node *node) {
    bool has_target = is_owned(node) && node->source && node->source->kind == BW_EDGE_PART &&
                      node->source->to->flags & BW_TARGET;
    return has_target ? node->source->to : node;
}

/* A callback or another thread may end an object during the very call that makes a new one from
   it. */
static inline void inherit_state(bw_node *node, const bw_node *from) {
    if (from->state == BW_LIVE || node->state != BW_LIVE) return;
    node->killer = from->killer;
    node->state = from->state;
    if (!is_owned(node)) bw_unlist(node);
}

#endif
