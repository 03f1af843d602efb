/* What the run-time's files share. */
#ifndef BW_GLUE_CORE_H
#define BW_GLUE_CORE_H

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "bw_glue.h"
#include "bw_graph_core.h"

/* It outlasts its thread, since handles point at it, and then serves a new one. */
struct bw_thread {
    /* Only its own thread writes these. */
    bw_handle *spare;
    size_t spare_count;
    /* Whether it has closed a handle since it last made one. */
    bool has_closed;
    /* How many calls it is in that have objects with nodes. */
    atomic_int depth;
    bool is_draining;

    /* The rest needs `bw_threads_lock`. */
    bw_handle *garbage;
    /* Whether it has garbage, or another thread is destroying what it had. */
    atomic_bool is_wanted;
    bool is_overdue, is_relieved, has_ended;
    bw_thread *next;
};

/* bw_threads.c */
extern pthread_mutex_t bw_threads_lock;
extern bw_thread *bw_threads;
bw_thread *bw_this_thread(void);
bw_handle *bw_take_handle(bw_thread *thread);
void bw_give_handle(bw_thread *thread, bw_handle *handle);
/* Notes that a call has an object with a node. */
void bw_enter(bw_visit *visit);

/* bw_handles.c */
extern bw_handle bw_closed;
/* Takes over the caller's hold on the node, if there is one. */
bw_handle *bw_wrap(uint32_t type, void *address, uint32_t flags, bw_node *node);

/* bw_garbage.c */
/* Waits for the host to stop queuing handles, and destroys what it can. */
void bw_drain_fully(void);

/* bw_pressure.c */
bool bw_is_crowded(void);

/* Nanoseconds, to the nearest tick of the scheduler. */
static inline uint64_t bw_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

#endif
