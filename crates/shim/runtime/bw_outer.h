/* What a host's run-time does around its calls, and within upcalls. */
#ifndef BW_OUTER_H
#define BW_OUTER_H

#include <stdarg.h>

#include "bw_graph.h"
#include "bw_upcalls.h"

typedef struct bw_runtime {
    bw_host host;
    /* Runs a task on this thread, which may then use the graph and the host's objects. */
    void (*visit)(bw_destructor task, void *data);
    /* Reports a `BW_ERROR_HOST` that no call will raise. It is such a task. */
    bw_destructor report;
    /* Asks for `bw_do_chores(NULL)` on a thread of the host's own. It has the graph's lock. */
    void (*wake)(void);
    /* Unless null, it readies a thread that is about to enter the host with no outer call. */
    void (*greet)(void);
} bw_runtime;

extern const bw_runtime *bw_the_runtime;

/* A host makes each peer with this. */
bw_peer *bw_start_peer(const bw_runtime *runtime, const bw_table *table);

/* Puts a call on record. `frame` is that of a function which its glue has called, and which has
   returned by the time that the thunk starts. */
static inline void bw_open_outer(bw_outer *outer, enum bw_manner manner, const void *frame) {
    bw_stack *stack = outer->stack = &bw_the_stack;
    outer->previous = stack->outer;
    outer->within = stack->upcall;
    outer->frame = frame;
    outer->host = NULL;
    outer->deferred = NULL;
    outer->chores = NULL;
    outer->bypassed = outer->last_called = outer->frequented = NULL;
    outer->manner = manner;
    outer->party_count = 0;
    stack->outer = outer;
}

static inline void bw_add_party(bw_outer *outer, bw_node *node, const void *address) {
    if (outer->party_count < BW_MOST_PARTIES) {
        outer->parties[outer->party_count].node = node;
        outer->parties[outer->party_count].address = address;
    }
    outer->party_count++;
}

/* The call is to run the library's own implementation of a virtual method, and no override. */
void bw_bypass(bw_outer *outer, bw_peer *peer, size_t selector);

/* Follows the thunk at once, with the thunk's error if it has one. */
void bw_close_outer(bw_outer *outer, const bw_error *error);

/* Follows the call's effects: does what had to wait for it. Gives the error that an upcall left
   for it to raise, if any, unless the call has failed with a host's exception already. */
bw_error *bw_settle_outer(bw_outer *outer);

/* Whether the innermost upcall on this thread, or one around it, was made in a call on this object.
 */
bool bw_is_in_use(const bw_node *node, const void *address);

/* Leaves a task until the innermost outer call has returned. With none, some other thread does it.
   The first needs the graph's lock. */
void bw_add_chore(bw_destructor task, void *data);
void bw_do_later(bw_destructor task, void *data);
void bw_do_chores(bw_outer *outer);

/* Makes a chore of a doomed node. It needs the graph's lock. */
void bw_put_off(bw_node *node);

/* A `bw_host`'s `postpone`: nothing is destroyed under a call that is using it. */
bool bw_postpone(bw_node *node);

/* An error of the run-time's own. */
bw_error *bw_format_error(int32_t kind, const char *format, va_list values);

/* Fails the innermost upcall with a host's exception. `release` is given `token` as a task. */
void bw_raise_in_upcall(void *token, bw_destructor release, const char *message, size_t size);

/* Fails it with an error of the run-time's own, which this takes over. */
void bw_fail_with(bw_error *error);

/* Fails it because the host no longer has the peer's object. */
void bw_fail_as_absent(void);

/* A lasting copy of its result, which its peer keeps. */
bw_slice *bw_store_text(const char *data, size_t size);

enum bw_handing { BW_COPIED, BW_KEPT_BY_PEER, BW_GIVEN, BW_SHARED };

/* Gives it an object as its result. `node` may be null for one that is copied. */
void bw_hand_back(bw_reply *reply, void *object, bw_node *node, bw_share *share,
                  enum bw_handing how);

/* Whether some type of callback has run out of seats. A host whose collector is lazy runs it for
   as long as this holds, which is only a few times. */
bool bw_lacks_seats(void);

/* The host is ending. From here on strangers are turned away, and this waits a while for those that
   are inside. It tells whether they have all left. */
bool bw_shut(void);
bool bw_is_shut(void);

#endif
