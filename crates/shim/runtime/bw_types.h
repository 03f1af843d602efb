/* What hosts know of a class at run time: how to destroy it, and how it relates to others. */
#ifndef BW_TYPES_H
#define BW_TYPES_H

#include "bw_graph.h"

typedef struct bw_cast {
    uint32_t to;
    /* Null ends a list of casts. */
    void *(*apply)(void *);
} bw_cast;

typedef struct bw_type {
    /* Null unless a host may lay one out. */
    bw_layout (*layout)(void);
    /* Whether a host may construct one in its own memory. */
    bool anywhere;
    /* Destroys one in the host's memory. Null where that takes no code. */
    bw_destructor destroy;
    /* Destroys and frees one on the heap. Null unless a host can own one. */
    bw_destructor free;
    /* The same for the shim's subclass of it. Null if it has none. */
    bw_destructor free_derived;
    /* Null unless the library may share one. */
    bw_sharer share;
    /* For a callback that goes both ways: the peer that one calls, or null. */
    bw_peer *(*peer_of)(void *);
    /* Either may be null. */
    const bw_cast *bases, *derived;
} bw_type;

/* By class number. Each shim defines it. */
extern const bw_type bw_types[];

/* The object as one of its bases, or null if it has no such base. */
void *bw_upcast(void *object, uint32_t type, uint32_t base);

/* The object as any class that it is also of, or else null. */
void *bw_cast_to(void *object, uint32_t type, uint32_t target);

bool bw_derives(uint32_t type, uint32_t base);

/* The object as the most derived class that is bound, whose number replaces `*type`. */
void *bw_most_derived(void *object, uint32_t *type);

/* Whether a host could free an object, and is not known to own it already. */
bool bw_can_own(void *object, uint32_t type);

/* The node of a callback that a thunk has copied to the heap. If that calls a peer, it keeps it. */
bw_node *bw_own_callback(void *callback, uint32_t type);

bw_identity bw_identify(void *object, uint32_t type);

#endif
