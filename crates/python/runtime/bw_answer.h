/* What the functions in a peer's table call.

   `bw_answer` serves any of them. One that has only numbers converts its own arguments instead,
   between `bw_welcome` and `bw_answer_numbers`. Those are inline, since a library may call back in
   its innermost loop. */
#ifndef BW_ANSWER_H
#define BW_ANSWER_H

#include "bw_python.h"

#ifdef __GNUC__
#pragma GCC visibility push(hidden)
#endif

#define BW_INLINED static inline __attribute__((always_inline))

/* Calls the method or the callable of the peer that is `context`. */
bw_word bw_answer(void *context, bw_override *override, const bw_word *words);

/* A thread that the library has called back on has the GIL from its arrival until it leaves. */
typedef struct bw_guest {
    /* The call that gave up the GIL on this thread and is to get it back, if there is one. */
    bw_outer *outer;
    PyGILState_STATE state;
    /* An exception that was on its way when a destructor called back. */
    PyObject *pending[3];
} bw_guest;

void bw_arrive_unexpected(bw_guest *guest);
void bw_leave_unexpected(bw_guest *guest);

BW_INLINED void bw_arrive(bw_guest *guest, bw_outer *outer) {
    if (BW_LIKELY(outer && outer->host && outer->manner != BW_DESTROYS)) {
        guest->outer = outer;
        PyEval_RestoreThread(outer->host);
        outer->host = NULL;
    } else {
        guest->outer = NULL;
        bw_arrive_unexpected(guest);
    }
}

BW_INLINED void bw_leave(bw_guest *guest) {
    if (BW_LIKELY(guest->outer)) {
        guest->outer->host = PyEval_SaveThread();
    } else {
        bw_leave_unexpected(guest);
    }
}

/* Arrives for an upcall. Gives the peer's object, borrowed, or null if that has gone. */
BW_INLINED PyObject *bw_welcome(bw_guest *guest, const bw_upcall *upcall) {
    const bw_peer *peer = upcall->peer;
    uint32_t generation = peer->generation;
    bw_arrive(guest, upcall->outer);
    /* It may have ended while this thread waited for the GIL. */
    PyObject *self = BW_LIKELY(peer->generation == generation) ? peer->host : NULL;
    return BW_LIKELY(self && Py_REFCNT(self)) ? self : NULL;
}

/* Each takes the peer's object and then `count` arguments. */
PyObject *bw_find_and_ask(bw_override *override, const bw_table *table, PyObject **args, int count);

BW_INLINED PyObject *bw_ask(bw_override *override, const bw_peer *peer, PyObject **args,
                            int count) {
    unsigned version = Py_TYPE(args[0])->tp_version_tag;
    if (!BW_LIKELY(version == override->last_version && peer->table == override->last_table)) {
        return bw_find_and_ask(override, peer->table, args, count);
    }
    /* Its frame holds the function and the object. */
    PyObject *function = override->last_function;
    return ((PyFunctionObject *)function)->vectorcall(function, args, count + 1u, NULL);
}

/* Converts a result. `last` is the word after the arguments. */
bool bw_reply_with(const bw_override *override, PyObject *result, const bw_word *last,
                   bw_word *word);

/* Fails the upcall with the exception that has been raised, or else for want of its object. */
void bw_fail_answer(void);

/* Takes over the arguments, any of which may be null. `bits` is 0 unless the result is a signed
 * integer. */
BW_INLINED bw_word bw_answer_numbers(bw_guest *guest, const bw_upcall *upcall,
                                     bw_override *override, PyObject **args, int count,
                                     unsigned bits) {
    bool is_sound = true;
    for (int i = 0; i <= count; i++) is_sound &= args[i] != NULL;
    PyObject *result = BW_LIKELY(is_sound) ? bw_ask(override, upcall->peer, args, count) : NULL;
    bw_word answer = {0};
    bw_arg number;
    if (BW_LIKELY(bits && result && bw_fast_signed(result, &number, bits))) {
        answer.i = number.i;
    } else if (!result || (override->reply && !bw_reply_with(override, result, NULL, &answer))) {
        bw_fail_answer();
    }
    Py_XDECREF(result);
    for (int i = 1; i <= count; i++) Py_XDECREF(args[i]);
    bw_leave(guest);
    return answer;
}

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
