/* What generated glue sees of the run-time that Java and C# share.

   A host's wrapper holds one handle. The glue checks handles and other arguments, calls the thunk,
   applies the call's effects to the lifetime graph, and gives new handles for its results. */
#ifndef BW_GLUE_H
#define BW_GLUE_H

#include <stdatomic.h>

#include "../config.h"
#include "bw_guards.h"
#include "bw_outer.h"
#include "bw_shim.h"
#include "bw_types.h"

_Static_assert(sizeof(void *) == 8 && sizeof(long) == 8 && sizeof(bool) == 1,
               "the Java and C# bindings need a 64-bit `long` and 64-bit pointers");

#pragma GCC visibility push(hidden)

typedef struct bw_thread bw_thread;

#define BW_NO_CLASS UINT32_MAX

enum bw_handle_flag {
    BW_CONST = 1,
    /* Some base whose members the wrapper has may be at another address. */
    BW_SKEWED = 2,
    /* Native memory has grown so much that the host should collect, and then call `bw_settle`. */
    BW_CROWDED = 4,
    BW_OWNER = 8,
    /* Its address is that of a `bw_room`. */
    BW_ROOMY = 16,
    /* It ends with the call, and no wrapper has it. */
    BW_PASSING = 32,
    /* Its wrapper is the host's half of a peer. */
    BW_HEIR = 64
};

typedef struct bw_handle {
    /* Hosts read the first six fields. `*state` is 0 for as long as the object may be used. */
    const volatile uint8_t *state;
    void *address;
    uint32_t type, flags;
    /* A small number that no other handle has at the same time. */
    uint32_t slot;
    /* One more than the index of the peer whose own object should stand for this one, or 0. */
    uint32_t peer;

    /* Its type while it has no node, when that is all there is to check. */
    _Atomic uint32_t untracked_type;
    bw_node *_Atomic node;
    /* For any other handle of a peer, a node that keeps the host's half from being collected. */
    bw_node *pin;
    /* The thread that made it. */
    bw_thread *thread;
    struct bw_handle *next;
} bw_handle;

/* By class number: the class that a host's own inherits from. Each module defines it. */
extern const uint32_t bw_host_bases[];

/* Errors of these kinds refuse an argument. Their `type` is its position, with the receiver at 0.
 */
enum bw_refusal {
    BW_IS_NULL = 16,
    BW_HAS_ENDED,
    BW_IS_CONST,
    BW_IS_INVALID,
    BW_IS_OUT_OF_RANGE,
    BW_IS_UNREADY,
    BW_IS_TOO_DEEP
};

/* The positions of a refusal of the whole call, and of an override's result. */
enum { BW_OF_CALL = -1, BW_OF_RESULT = -2 };

/* One call. Only its first refusal is kept. */
typedef struct bw_visit {
    bw_error **error;
    /* Set once the call has an object with a node, with how many clans the thread had before. */
    bw_thread *thread;
    size_t outer_clans;
} bw_visit;

__attribute__((cold)) void bw_refuse(bw_visit *visit, enum bw_refusal why, int position,
                                     const char *message);

/* Not 0 while there are collected objects to destroy. */
extern atomic_size_t bw_waiting;
__attribute__((cold)) void bw_drain(void);
void bw_leave(bw_visit *visit);
/* Follows `bw_close_children`, since other threads may have begun to destroy some of those. */
void bw_await_garbage(void);

static inline bool bw_has_garbage(void) {
    return __builtin_expect(atomic_load_explicit(&bw_waiting, memory_order_relaxed) != 0, 0);
}

static inline void bw_poll(void) {
    if (bw_has_garbage()) bw_drain();
}

/* Makes a slice own its elements, which may change or go before the host has read them. */
void bw_secure(bw_visit *visit, bw_slice *slice, size_t element_size);

/* Safe Rust must stay sound whatever threads do, so a crate is entered by one at a time. */
#ifdef BW_SERIAL
void bw_lock_library(void);
void bw_unlock_library(void);
#else
#define bw_lock_library() ((void)0)
#define bw_unlock_library() ((void)0)
#endif

static inline bw_visit bw_begin(bw_error **error) {
    bw_lock_library();
    return (bw_visit){error, NULL, 0};
}

/* Follows the checks, and tells whether they passed. */
static inline bool bw_ready(bw_visit *visit) {
    bw_poll();
    return !*visit->error;
}

static inline void bw_end(bw_visit *visit) {
    if (visit->thread) bw_leave(visit);
    bw_unlock_library();
}

/* Arguments. A check that fails gives null. */

enum bw_mode {
    BW_NULLABLE = 1,
    BW_MUTATES = 2,
    /* The callee frees it, so the host must own it. */
    BW_TAKES = 4,
    /* An object that has ended stands for null, as it must in a cell that a loop uses again. */
    BW_MAY_HAVE_ENDED = 8,
    /* A cell that is needed even if the caller gives none. */
    BW_OR_SCRATCH = 16,
    /* The callee becomes one of its owners, so the host must be another. */
    BW_SHARES = 32
};

static inline bool bw_is_const(const bw_handle *handle) {
    return handle && handle->flags & BW_CONST;
}

/* A handle's object, as one of its classes. */
void *bw_use(bw_visit *visit, bw_handle *handle, uint32_t type, int mode, int position);

/* Whether an object is just what the host constructed, so that there is nothing else to check. */
static inline bool bw_is_untracked(bw_handle *handle, uint32_t type) {
    return handle && atomic_load_explicit(&handle->untracked_type, memory_order_relaxed) == type;
}

/* Refuses an object that is given away while it is also another argument. */
void bw_check_apart(bw_visit *visit, bw_handle *taken, bw_handle *other, int position);

static inline void bw_check_given(bw_visit *visit, const void *pointer, int position) {
    if (!pointer) bw_refuse(visit, BW_IS_NULL, position, "is null");
}

/* `capacity` is the size of the array that the text goes into. */
void bw_check_c_string(bw_visit *visit, const char *text, size_t size, size_t capacity,
                       int position);
void bw_check_bits(bw_visit *visit, int64_t value, unsigned bits, bool is_signed, int position);

/* The number of elements in a buffer of `size` bytes. */
size_t bw_count(bw_visit *visit, const void *data, size_t size, bw_layout element, int position);
/* `bits` leaves out the sign. */
void bw_check_length(bw_visit *visit, size_t count, unsigned bits, int position);
void bw_check_extent(bw_visit *visit, size_t count, uint64_t rows, uint64_t columns, int position);

/* Copies plain objects into one array, and back. `bw_heap_give` frees it. */
void *bw_gather(bw_visit *visit, bw_handle *const *handles, size_t count, uint32_t type, int mode,
                int position);
void bw_scatter(bw_handle *const *handles, size_t count, uint32_t type, const void *array);

/* A number that the callee may change: the host's `copy` of it, or else one that is `live`. */
typedef struct bw_cell {
    bw_room room;
    void *copy;
    bw_handle *live;
    size_t size;
    /* The call's cell before this one, since the caller may give one number for both. */
    struct bw_cell *earlier;
    uint64_t before;
} bw_cell;

void *bw_open_cell(bw_visit *visit, bw_cell *cell, int mode, int position);
void bw_close_cell(bw_visit *visit, bw_cell *cell, int position);

/* Handles. Each function takes null, and gives null for it. */

/* The node of a handle, made if need be. */
bw_node *bw_track(bw_handle *handle);

static inline bw_node *bw_tracked(bw_handle *handle) {
    return handle ? atomic_load_explicit(&handle->node, memory_order_acquire) : NULL;
}

/* The share of an object that the host owns, made if need be. */
bw_share *bw_share_of(bw_handle *handle);

/* An object that a thunk has just constructed on the heap. */
bw_handle *bw_made(uint32_t type, const void *address);
bw_handle *bw_owned(uint32_t type, const void *address, bool is_const);
/* It takes over the share. */
bw_handle *bw_co_owned(uint32_t type, const void *address, bool is_const, bw_share *share);
/* A callback that a thunk has copied to the heap. */
bw_handle *bw_callback(uint32_t type, const void *address);
/* `type` may be `BW_NUMBER`. */
bw_handle *bw_borrowed(uint32_t type, const void *address, bool is_const, bw_handle *source,
                       bw_relation relation, uint64_t key);
/* A copy of a plain object, which lasts as long as the graph needs it. */
bw_handle *bw_copied(uint32_t type, const void *address);
/* The same for several. */
bw_node *bw_copied_array(uint32_t type, const void *address, size_t count);
/* Replaces a slice of plain objects with one of handles to copies of them. */
void bw_spread(bw_slice *slice, uint32_t type);
/* Undoes that. */
void bw_drop_all(bw_slice *slice);
/* Frees a handle, and its object unless something else holds that up. */
void bw_drop(bw_handle *handle);

#pragma GCC visibility pop

/* What hosts call beside the glue. */

/* Frees a handle, and ends its object if the host owns that. */
BW_EXPORT void BW_SERVICE(close)(bw_handle *handle);
/* Queues the handle of a wrapper that has been collected. It runs no destructor. */
BW_EXPORT void BW_SERVICE(discard)(bw_handle *handle);
/* Follows a collection that `BW_CROWDED` asked for. `heap` is the size of the host's. */
BW_EXPORT void BW_SERVICE(settle)(size_t heap);
/* The size or offset that has this number. Each module defines it. */
BW_EXPORT size_t BW_SERVICE(measure)(int64_t number);
/* What a closed wrapper has for a handle. */
BW_EXPORT bw_handle *BW_SERVICE(closed)(void);
/* An object's address as one of its classes, for a host that can't tell that for itself. */
BW_EXPORT void *BW_SERVICE(reach)(bw_handle *handle, int64_t type, int64_t mode, bw_error **error);
/* Frees a handle, and leaves its object to whatever else holds it. */
BW_EXPORT void BW_SERVICE(drop)(bw_handle *handle);
/* An object's own address, by which `from_address` then knows it. */
BW_EXPORT void *BW_SERVICE(expose)(bw_handle *handle, bw_error **error);
BW_EXPORT bw_handle *BW_SERVICE(from_address)(void *address, int64_t type, int64_t is_owned,
                                              bw_error **error);
/* The same object as another class, or null if it is not of that. */
BW_EXPORT bw_handle *BW_SERVICE(convert)(bw_handle *handle, int64_t type, bw_error **error);
/* Equal for two handles of one object, and 0 for one that has ended. */
BW_EXPORT uint64_t BW_SERVICE(identify)(bw_handle *handle);
/* Frees an error. If it has an object, that goes on to a new handle. */
BW_EXPORT bw_handle *BW_SERVICE(take_error)(bw_error *error);
BW_EXPORT void BW_SERVICE(release)(bw_slice *slice);
/* Zeroed memory for a value of this class, or for a `BW_NUMBER`, that the library may keep. */
BW_EXPORT bw_handle *BW_SERVICE(allocate)(int64_t type);
/* A value that lies in another object. */
BW_EXPORT bw_handle *BW_SERVICE(part)(bw_handle *owner, int64_t type, void *address);
/* Memory of the host's, which must stay where it is until `release` is called with `token`. The
   glue that is given this handle frees it. */
BW_EXPORT bw_handle *BW_SERVICE(lend)(void *address, void *token, bw_destructor release);

#endif
