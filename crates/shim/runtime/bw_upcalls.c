/* What becomes of an upcall's result or failure, and the gate that shuts as a host ends. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bw_graph_core.h"
#include "bw_outer.h"

/* How long an ending host waits for the upcalls of the library's threads. */
enum { PATIENCE_IN_MILLISECONDS = 5000 };

/* Twice the number of strangers inside, plus one once the gate has shut. */
static size_t gate;

bool bw_is_shut(void) { return __atomic_load_n(&gate, __ATOMIC_SEQ_CST) % 2; }

bool bw_admit_stranger(void) {
    bool is_open = __atomic_add_fetch(&gate, 2, __ATOMIC_SEQ_CST) % 2 == 0;
    if (!is_open) bw_dismiss_stranger();
    if (is_open && bw_the_runtime->greet) bw_the_runtime->greet();
    return is_open;
}

void bw_dismiss_stranger(void) { __atomic_sub_fetch(&gate, 2, __ATOMIC_SEQ_CST); }

bool bw_shut(void) {
    /* An upcall may itself be what ends the host. */
    size_t own = 0;
    for (const bw_upcall *upcall = bw_the_stack.upcall; upcall; upcall = upcall->previous) {
        own += !upcall->outer;
    }
    __atomic_or_fetch(&gate, 1, __ATOMIC_SEQ_CST);
    for (int waited = 0; waited < PATIENCE_IN_MILLISECONDS; waited++) {
        if (__atomic_load_n(&gate, __ATOMIC_SEQ_CST) / 2 <= own) return true;
        nanosleep(&(struct timespec){.tv_nsec = 1000 * 1000}, NULL);
    }
    return false;
}

void bw_park(void) {
    for (;;) pause();
}

/* False if the host has ended. */
static bool visit(bw_destructor task, void *data) {
    bool is_stranger = !bw_outer_of(&bw_the_stack);
    if (is_stranger && !bw_admit_stranger()) return false;
    bw_the_runtime->visit(task, data);
    if (is_stranger) bw_dismiss_stranger();
    return true;
}

static void end_peer(void *peer) { bw_end_peer(peer); }

void bw_depart(void *peer) {
    if (bw_is_departing(peer)) visit(end_peer, peer);
}

typedef struct failure {
    bw_error error;
    bw_destructor release_token;
    char message[];
} failure;

static void free_failure(bw_error *error) {
    failure *own = (failure *)error;
    if (own->release_token) visit(own->release_token, (void *)error->object);
    free(own);
}

static failure *new_failure(int32_t kind, const char *message, size_t size) {
    failure *own = bw_allocate(sizeof *own + size + 1);
    own->error = (bw_error){kind, -1, own->message, size, NULL, free_failure};
    own->release_token = NULL;
    memcpy(own->message, message, size);
    own->message[size] = '\0';
    return own;
}

bw_error *bw_format_error(int32_t kind, const char *format, va_list values) {
    char *message;
    int size = vasprintf(&message, format, values);
    if (size < 0) bw_give_up();
    failure *own = new_failure(kind, message, (size_t)size);
    free(message);
    return &own->error;
}

static __attribute__((format(printf, 2, 3))) bw_error *describe(enum bw_error_kind kind,
                                                                const char *format, ...) {
    va_list values;
    va_start(values, format);
    bw_error *error = bw_format_error(kind, format, values);
    va_end(values);
    return error;
}

void bw_fail_with(bw_error *error) {
    bw_upcall *upcall = bw_the_stack.upcall;
    if (upcall->error) error->release(error);
    if (!upcall->error) upcall->error = error;
}

void bw_raise_in_upcall(void *token, bw_destructor release, const char *message, size_t size) {
    failure *own = new_failure(BW_ERROR_HOST, message, size);
    own->error.object = token;
    own->release_token = release;
    bw_fail_with(&own->error);
}

void bw_fail_as_absent(void) {
    bw_fail_with(describe(BW_ERROR_ABSENT, "the library called an object that had been collected; "
                                           "if it keeps that, say so with a `keeps` hint"));
}

static void refuse(bw_upcall *upcall, const char *name) {
    if (upcall->outer ? upcall->outer->deferred != NULL : bw_is_shut()) return;
    upcall->error = upcall->peer ? describe(BW_ERROR_PURE, "%s is pure virtual", name)
                                 : describe(BW_ERROR_RUNTIME,
                                            "the library called a %s that it was not known to "
                                            "keep; say that it does with a `keeps` hint",
                                            name);
}

static void note_visit(bw_outer *outer, bw_peer *peer) {
    const void *none = NULL;
    if (!outer->frequented && outer->last_called == peer &&
        !__atomic_load_n(&peer->regular, __ATOMIC_RELAXED) &&
        __atomic_compare_exchange_n(&peer->regular, &none, BW_THIS_THREAD, false, __ATOMIC_ACQUIRE,
                                    __ATOMIC_RELAXED)) {
        peer->regulars_call = outer;
        outer->frequented = peer;
    }
    outer->last_called = peer;
}

bool bw_begin_any_upcall(bw_upcall *upcall, bw_peer *peer, bw_slot slot, const char *name) {
    bw_stack *stack = &bw_the_stack;
    /* GCC would otherwise look it up again at each use. */
    __asm__("" : "+r"(stack));
    bw_outer *outer = bw_outer_of(stack);
    *upcall = (bw_upcall){stack, stack->upcall, outer, peer, NULL};
    if (!slot) refuse(upcall, name);
    if (!slot || (outer ? outer->deferred != NULL : !bw_admit_stranger())) return false;
    if (outer) note_visit(outer, peer);
    stack->upcall = upcall;
    return true;
}

void bw_fail_upcall(bw_upcall *upcall, bool needs_value, const char *name) {
    bw_error *error = upcall->error;
    if (!error) return;
    if (upcall->outer && upcall->outer->manner != BW_DESTROYS) {
        upcall->outer->deferred = error;
        return;
    }
    /* An object's own thread may call it while it is on its way to being destroyed. */
    bool is_ending = error->kind == BW_ERROR_ABSENT;
    if (error->kind == BW_ERROR_HOST) {
        visit(bw_the_runtime->report, error);
    } else if (!is_ending) {
        fprintf(stderr, "%s\n", error->message);
    }
    error->release(error);
    if (!needs_value || is_ending || bw_is_shut()) return;
    fprintf(stderr,
            "%s failed where no call could raise that, and the library needs its result; "
            "an `on_error` hint can give one\n",
            name);
    abort();
}

void bw_lack_value(const char *name) {
    if (bw_is_shut()) bw_park();
    const bw_outer *outer = bw_outer_of(&bw_the_stack);
    if (outer && outer->deferred) fprintf(stderr, "%s\n", outer->deferred->message);
    fprintf(stderr, "%s failed where that can't unwind, and its result has no zero\n", name);
    abort();
}

void bw_take_bytes(bw_reply *reply, const void *data, uintptr_t extra) {
    (void)extra;
    memcpy(reply->target, data, reply->size);
}

void bw_take_pointer(bw_reply *reply, const void *data, uintptr_t extra) {
    bw_take_bytes(reply, &data, extra);
}

bw_slice *bw_store_text(const char *data, size_t size) {
    bw_node *text = bw_text(data, size, true);
    bw_slice *slice = text->object;
    bw_keep(bw_the_stack.upcall->peer->node, text, BW_ACCUMULATE);
    bw_release(text, NULL, NULL);
    return slice;
}

void bw_hand_back(bw_reply *reply, void *object, bw_node *node, bw_share *share,
                  enum bw_handing how) {
    bw_node *giver = bw_the_stack.upcall->peer->node;
    reply->take(reply, object, (uintptr_t)share);
    if (!node) return;
    if (how == BW_KEPT_BY_PEER) bw_keep(giver, node, BW_ACCUMULATE);
    if (how == BW_COPIED || (how == BW_GIVEN && !node->peer)) bw_pass_on(giver, node);
    if (how == BW_GIVEN) bw_kill(node, BW_MOVED, true, "returned to the library, which took it");
    /* Whoever has the one that gave it is the likeliest to have it too. */
    if (how == BW_GIVEN || how == BW_SHARED) bw_entrust(giver, node);
}

/* A collector reports what it has found from another thread, and so may be late. */
enum { MOST_TRIES = 8 };

/* The last of any type's seats to have been all taken. They need the graph's lock. */
static const uintptr_t *full_seats;
static size_t full_count, tries_left;

static bool are_all_taken(const uintptr_t *seats, size_t count) {
    while (count && bw_peer_by(seats[count - 1])) count--;
    return !count;
}

bool bw_lacks_seats(void) {
    bw_lock();
    bool lacks = tries_left && are_all_taken(full_seats, full_count);
    tries_left = lacks ? tries_left - 1 : 0;
    bw_unlock();
    return lacks;
}

bool bw_take_seat(bw_peer *peer, uintptr_t *seats, size_t count, const char *type,
                  bw_error **error) {
    /* It goes round, so that a function that the library should not have kept stays empty. */
    static size_t turn;
    bw_lock();
    bool has_seat = peer->seat < count && seats[peer->seat] == bw_token(peer);
    for (size_t tried = 0; !has_seat && tried < count; tried++) {
        peer->seat = (uint32_t)(turn++ % count);
        has_seat = !bw_peer_by(seats[peer->seat]);
    }
    if (has_seat) __atomic_store_n(&seats[peer->seat], bw_token(peer), __ATOMIC_RELEASE);
    if (are_all_taken(seats, count)) {
        full_seats = seats;
        full_count = count;
        tries_left = MOST_TRIES;
    }
    bw_unlock();
    if (!has_seat) {
        *error = describe(BW_ERROR_RUNTIME,
                          "the library keeps %zu callables as a %s, which is the most that it can "
                          "without user data; if it keeps fewer, say so with a `keeps` hint",
                          count, type);
    }
    return has_seat;
}
