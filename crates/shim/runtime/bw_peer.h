/* A peer: a host's object that the library calls, through a table of C functions. */
#ifndef BW_PEER_H
#define BW_PEER_H

#include "bw_abi.h"

#define BW_LIKELY(condition) __builtin_expect(!!(condition), 1)

typedef void (*bw_slot)(void);

/* Its slots follow it. One that is null, or that `size` doesn't reach, is left to the library. */
typedef struct bw_table {
    size_t size;
} bw_table;

/* Its memory is never freed, so a stale pointer finds some peer there. */
struct bw_peer {
    const bw_table *table;
    /* The first argument of each upcall. */
    void *context;
    /* A small number that no other peer has at the same time. */
    uint32_t index;
    uint32_t generation;
    /* How many calls are on their way to a base's implementation. */
    uint32_t bypasses;
    /* Where it last stood among its type's function pointers. */
    uint32_t seat;
    /* The host's own. */
    void *host;
    /* A thread whose outer call keeps coming back to it, and that call. */
    const void *regular;
    struct bw_outer *regulars_call;

    /* The rest needs the graph's lock. */
    struct bw_node *node;
    /* What its node had, while the library is the object's sole owner. */
    void (*destroy)(void *);
    bw_peer *next, **link;
    /* Whether it calls `bw_depart` as its native half ends. */
    bool reports_its_end;
    bool is_callable;
    /* Whether the host has been told to keep its object from being collected. */
    bool is_gripped;
};

static inline bw_slot bw_slot_at(const bw_peer *peer, size_t index) {
    const bw_slot *slots = (const bw_slot *)(const void *)(peer->table + 1);
    bool is_there = sizeof(bw_table) + index * sizeof(bw_slot) < peer->table->size;
    return BW_LIKELY(is_there) ? slots[index] : NULL;
}

enum { BW_INDEX_BITS = 22 };

/* It stands for a peer until that ends, and for no other soon after. It is never 0. */
static inline uintptr_t bw_token(const bw_peer *peer) {
    return (uintptr_t)peer->generation << BW_INDEX_BITS | (peer->index + 1);
}

/* Makes the first share of an object, which `destroy(owned)` ends. */
typedef bw_share *(*bw_sharer)(void *object, void *owned, void (*destroy)(void *));

#ifdef __cplusplus
extern "C" {
#endif
/* Null unless a live peer has this token. It takes no lock. */
bw_peer *bw_peer_by(uintptr_t token);

/* The share that a callable's `std::function`s copy. */
bw_share *bw_share_callable(bw_peer *peer, bw_sharer sharer, void (*depart)(void *));
#ifdef __cplusplus
}
#endif

#endif
