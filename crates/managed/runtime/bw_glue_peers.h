/* The part of the run-time that serves a host's subclasses and callables.

   A slot of a peer's table is a function of the host's. It turns the words of an upcall into its
   own values, and gives its result back, through the services here. */
#ifndef BW_GLUE_PEERS_H
#define BW_GLUE_PEERS_H

#include "bw_glue.h"

#pragma GCC visibility push(hidden)

typedef struct bw_virtual {
    /* The number by which a host knows the method. */
    uint32_t function;
    bool is_refused;
    /* Why a refused one can't be overridden, or else why one must be. It may be null. */
    const char *complaint;
} bw_virtual;

typedef struct bw_subclass {
    size_t count;
    const bw_virtual *slots;
} bw_subclass;

/* By class number. Each module defines it. */
extern const bw_subclass bw_subclasses[];

/* Makes a new object the native half of a peer. */
void bw_inaugurate(bw_handle *handle, bw_peer *peer);

/* Refuses a call from an upcall that has too little stack left to report a failure. */
void bw_check_depth(bw_visit *visit);

/* Puts a call on record, and then each of its objects. */
void bw_record(bw_outer *outer, enum bw_manner manner);

static inline void bw_record_party(bw_outer *outer, bw_handle *handle) {
    if (handle) bw_add_party(outer, bw_tracked(handle), handle->address);
}

/* The host has chosen the library's own method over any override that the receiver has. */
void bw_choose_base(bw_outer *outer, bw_handle *receiver, uint32_t function, size_t selector);

/* Ends a recorded call. True if it has failed only now, so that its result must be freed. */
bool bw_conclude(bw_outer *outer, bw_error **error);

#pragma GCC visibility pop

/* Comes before any other of these. `grip` is given a peer's index, and the others a token. */
BW_EXPORT void BW_SERVICE(enlist)(void (*grip)(int64_t, int64_t), bw_destructor report,
                                  bw_destructor release);
/* Comes next in Java. */
BW_EXPORT void BW_SERVICE(find_jvm)(void);
/* The host is ending, and the library's threads must stay out of it. */
BW_EXPORT void BW_SERVICE(shut)(void);

/* An empty table for a subclass of a class, or with `BW_CALLABLE` for a callable. */
BW_EXPORT bw_table *BW_SERVICE(open_table)(int64_t type);
/* Where an override goes. It is null if the class runs some other method in place of this. */
BW_EXPORT bw_slot *BW_SERVICE(find_slot)(bw_table *table, int64_t type, int64_t function,
                                         bw_error **error);
/* Fails if the table lacks a pure method. It is freed then, or if an error is there already. */
BW_EXPORT void BW_SERVICE(close_table)(bw_table *table, int64_t type, bw_error **error);

/* The host sets its context, and gives it to a constructor or to `own_callable`. */
BW_EXPORT bw_peer *BW_SERVICE(start_peer)(const bw_table *table);
/* As `bw_lacks_seats`. */
BW_EXPORT int64_t BW_SERVICE(lacks_seats)(void);
/* The glue that is given one of these handles frees it. */
BW_EXPORT bw_handle *BW_SERVICE(own_callable)(bw_peer *peer, int64_t key, int64_t type);
BW_EXPORT bw_handle *BW_SERVICE(find_callable)(int64_t key, int64_t type, int64_t skipped);

enum bw_loan { BW_AS_LENT, BW_AS_COPIED, BW_AS_OWNED, BW_AS_SHARED, BW_AS_CALLBACK };

/* A handle for an upcall's argument. `type` may be `BW_NUMBER`. */
BW_EXPORT bw_handle *BW_SERVICE(receive)(void *address, int64_t type, int64_t loan,
                                         int64_t is_const, bw_share *share);
/* Ends what was lent to the innermost upcall. */
BW_EXPORT void BW_SERVICE(expire)(void);
/* As `bw_spread`. */
BW_EXPORT void BW_SERVICE(spread)(bw_slice *slice, int64_t type);

/* Gives text or a value as an upcall's result. */
BW_EXPORT void BW_SERVICE(reply)(bw_reply *reply, const void *data, size_t size);
/* The same for text that must last. */
BW_EXPORT bw_slice *BW_SERVICE(store_text)(const char *data, size_t size, int64_t is_c_string,
                                           bw_error **error);
BW_EXPORT void BW_SERVICE(hand_back)(bw_reply *reply, bw_handle *handle, int64_t type,
                                     int64_t handing, int64_t mode, bw_error **error);
/* Fails the innermost upcall with an exception or, with no token, for want of its object. */
BW_EXPORT void BW_SERVICE(fail)(void *token, const char *message, size_t size);

/* For a collector's thread, on which no destructor runs. It looks at who shares each object. */
BW_EXPORT void BW_SERVICE(review)(void);
/* As `bw_survey`, `bw_lead_of` and `bw_abandon`. The last grips the peer again first. */
BW_EXPORT void BW_SERVICE(survey)(const bw_surveyor *surveyor);
BW_EXPORT uint32_t BW_SERVICE(lead)(bw_handle *handle);
BW_EXPORT void BW_SERVICE(abandon)(int64_t index, int64_t generation);

#endif
