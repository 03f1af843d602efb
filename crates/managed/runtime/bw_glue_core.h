/* What the run-time's files share. */
#ifndef BW_GLUE_CORE_H
#define BW_GLUE_CORE_H

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "bw_glue_peers.h"
#include "bw_graph_core.h"

enum { BW_MOST_CLANS = 16 };

/* It outlasts its thread, since handles point at it, and then serves a new one. */
struct bw_thread {
    /* Only its own thread writes these. */
    bw_handle *spare;
    size_t spare_count;
    /* Whether it has closed a handle since it last made one. */
    bool has_closed;
    /* The clans of the objects in its calls. With too many to list, it counts as using all. */
    _Atomic uintptr_t clans[BW_MOST_CLANS];
    atomic_size_t clan_count;
    /* Odd while it destroys garbage. */
    atomic_uint drains;
    bool has_seen_others;
    /* Whether it is one of the library's. Such a record serves only those. */
    bool is_stranger;
    /* The node of the collected wrapper whose handle it is freeing. */
    const bw_node *dropping;
    /* What its upcalls have been lent, innermost first. */
    struct bw_lending *lendings;
    /* No call from an upcall may start below this address. It is 0 until one has tried. */
    uintptr_t stack_limit;

    /* The collected object whose destructor it is running. This needs the graph's lock. */
    const bw_node *destroying;

    /* The rest needs `bw_threads_lock`. */
    bw_handle *garbage;
    atomic_bool has_garbage, has_ended;
    bool is_overdue;
    bw_thread *next;
};

/* bw_threads.c */
extern pthread_mutex_t bw_threads_lock;
/* It only grows, at its head, so it can be read without the lock. */
extern bw_thread *_Atomic bw_threads;
bw_thread *bw_this_thread(void);
/* Whether the library has called this thread back from outside any call of the host's. */
bool bw_is_stranger(void);
bw_handle *bw_take_handle(bw_thread *thread);
void bw_give_handle(bw_thread *thread, bw_handle *handle);

/* bw_clans.c */
extern const bw_steward bw_clan_steward;
/* Notes that a call has this object, until `bw_leave`. */
void bw_enter(bw_visit *visit, const bw_node *node);
/* A thread destroys garbage only between these. */
void bw_begin_drain(bw_thread *self);
void bw_end_drain(bw_thread *self);
/* False only if no other thread's garbage concerns this one's call. */
bool bw_may_be_concerned(const bw_thread *self);
/* Waits while another thread destroys what this one's call may touch. Then destroys what has been
   put off for its clans and, with `idle`, for those that no thread is using. */
void bw_resume_postponed(bw_thread *self, bool idle);

/* bw_handles.c */
extern bw_handle bw_closed;
/* Takes over the caller's hold on the node, if there is one. */
bw_handle *bw_wrap(uint32_t type, void *address, uint32_t flags, bw_node *node);

/* Finds who an object is, and changes the address and type to those that its wrapper has. */
bw_identity bw_recognise(void **address, uint32_t *type);
/* A copy of a plain object. A null address gives zeroes. */
bw_handle *bw_copy_of(uint32_t type, const void *address, uint32_t flags);

/* bw_garbage.c */
/* Has some thread's next call do the chores that no call is waiting for. */
void bw_wake(void);
/* Waits for the host to stop queuing handles, and destroys what it can. */
void bw_drain_fully(void);

/* bw_jvm.c */
void bw_greet_stranger(void);

/* bw_peers.c */
/* Lets go of the token of a host's exception. */
extern bw_destructor bw_release_token;

/* bw_pressure.c */
bool bw_is_crowded(void);

/* Nanoseconds, to the nearest tick of the scheduler. */
static inline uint64_t bw_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

#endif
