/* Calls from the library into a host, and the host's own calls that they are made within.

   Each thread has a stack of both. It tells an upcall whether there is a call to carry its
   exception out, and the graph which objects must outlast what is running. */
#ifndef BW_UPCALLS_H
#define BW_UPCALLS_H

#include "bw_peer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_outer bw_outer;
typedef struct bw_upcall bw_upcall;

typedef struct bw_stack {
    bw_outer *outer;
    bw_upcall *upcall;
    /* Whether this is a collector's thread, which runs no destructor. */
    bool is_collecting;
} bw_stack;

extern __thread bw_stack bw_the_stack __attribute__((visibility("hidden")));

enum bw_manner {
    /* Its thunk catches an exception, and nothing is known to stop one on the way. */
    BW_UNWINDS,
    BW_DEFERS,
    /* It is a destructor, and so can raise nothing. */
    BW_DESTROYS
};

enum { BW_MOST_PARTIES = 6 };

/* A host's call, for as long as the library has it. */
struct bw_outer {
    /* Null if the call is not on record, as none needs to be while there is no peer. */
    bw_stack *stack;
    bw_outer *previous;
    bw_upcall *within;
    /* No frame of the library's lies above this address. */
    const void *frame;
    /* The host's own. */
    void *host;
    /* What an upcall raised and could not throw. */
    bw_error *deferred;
    struct bw_chore *chores;
    /* The peer for which this virtual method is to run the library's own implementation. */
    bw_peer *bypassed;
    size_t selector;
    /* The peer of its last upcall, and the one that has its thread for a regular. */
    bw_peer *last_called, *frequented;
    enum bw_manner manner;
    bool has_thrown;
    /* Its objects: the node of each, or else its address. With too many, it counts as using all. */
    size_t party_count;
    struct {
        struct bw_node *node;
        const void *address;
    } parties[BW_MOST_PARTIES];
};

struct bw_upcall {
    bw_stack *stack;
    bw_upcall *previous;
    /* Null on a thread that the host didn't call in on. */
    bw_outer *outer;
    bw_peer *peer;
    bw_error *error;
};

/* Where an upcall puts a result that the library must copy while the host still has it. `extra` is
   the size of text, or the `bw_share` of a shared object. */
typedef struct bw_reply {
    void (*take)(struct bw_reply *, const void *data, uintptr_t extra);
    void *target;
    size_t size;
} bw_reply;

void bw_take_bytes(bw_reply *reply, const void *data, uintptr_t extra);
void bw_take_pointer(bw_reply *reply, const void *data, uintptr_t extra);

/* The host's call that the library is running right now, if any. */
static inline bw_outer *bw_outer_of(const bw_stack *stack) {
    return stack->outer && stack->outer->within == stack->upcall ? stack->outer : NULL;
}

/* A thread with no outer call is in the host only between these. False once the host is ending. */
bool bw_admit_stranger(void);
void bw_dismiss_stranger(void);

#if defined(__has_builtin) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_builtin(__builtin_thread_pointer) && (defined(__clang__) || __GNUC__ >= 11)
#define BW_THIS_THREAD __builtin_thread_pointer()
#endif
#endif
#ifndef BW_THIS_THREAD
#define BW_THIS_THREAD &bw_the_stack
#endif

/* A loaded library finds a thread-local variable by a call, which a peer's regular is spared. */
static inline bool bw_is_regular(const bw_peer *peer) {
    return BW_LIKELY(__atomic_load_n(&peer->regular, __ATOMIC_RELAXED) == BW_THIS_THREAD);
}

static inline bw_stack *bw_stack_for(const bw_peer *peer) {
    return bw_is_regular(peer) ? peer->regulars_call->stack : &bw_the_stack;
}

/* As the next. A second upcall in a row to one peer makes the thread its regular. */
bool bw_begin_any_upcall(bw_upcall *upcall, bw_peer *peer, bw_slot slot, const char *name);

/* Whether to call the slot, after which `bw_end_upcall` must follow. With no slot, there need be no
   peer. */
static inline bool bw_begin_upcall(bw_upcall *upcall, bw_peer *peer, bw_slot slot,
                                   const char *name) {
    if (BW_LIKELY(slot) && bw_is_regular(peer)) {
        bw_outer *outer = peer->regulars_call;
        bw_stack *stack = outer->stack;
        if (BW_LIKELY(bw_outer_of(stack) == outer && !outer->deferred)) {
            upcall->stack = stack;
            upcall->previous = outer->within;
            upcall->outer = outer;
            upcall->peer = peer;
            upcall->error = NULL;
            stack->upcall = upcall;
            return true;
        }
    }
    return bw_begin_any_upcall(upcall, peer, slot, name);
}

/* Whether it has succeeded. */
static inline bool bw_end_upcall(bw_upcall *upcall) {
    upcall->stack->upcall = upcall->previous;
    if (!BW_LIKELY(upcall->outer)) bw_dismiss_stranger();
    return BW_LIKELY(!upcall->error);
}

/* Leaves an upcall's error, if it has one, for the outer call to raise. With no such call it is
   reported, and if the library `needs_value` that no hint gives, the process ends. */
void bw_fail_upcall(bw_upcall *upcall, bool needs_value, const char *name);

/* For an upcall that has failed, and whose result has no zero. */
__attribute__((noreturn)) void bw_lack_value(const char *name);

/* Stops a thread for good, which an ending host would otherwise unwind through the library. */
__attribute__((noreturn)) void bw_park(void);

/* Whether the outer call is to run a peer's own base implementation of this method. */
bool bw_take_bypass(bw_peer *peer, size_t selector);

static inline bool bw_is_bypassed(bw_peer *peer, size_t selector) {
    return !BW_LIKELY(!__atomic_load_n(&peer->bypasses, __ATOMIC_RELAXED)) &&
           bw_take_bypass(peer, selector);
}

/* Says that a peer's native half has ended. */
void bw_depart(void *peer);

/* Gives a callable a seat among the functions that stand for those of its type, each of which has
   a token in `seats`. False if they are all taken. */
bool bw_take_seat(bw_peer *peer, uintptr_t *seats, size_t count, const char *type,
                  bw_error **error);

#ifdef __cplusplus
}
#endif

/* Each expands `each` for so many hexadecimal numbers that start with `n`. */
#define BW_SEATS_4(each, n, a, b, c, d) each(n##a) each(n##b) each(n##c) each(n##d)
#define BW_SEATS_16(each, n)                                                                       \
    BW_SEATS_4(each, n, 0, 1, 2, 3)                                                                \
    BW_SEATS_4(each, n, 4, 5, 6, 7) BW_SEATS_4(each, n, 8, 9, a, b) BW_SEATS_4(each, n, c, d, e, f)

#endif
