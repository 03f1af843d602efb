/* The fixed types of the C ABI. Every generated module has the same ones. */
#ifndef BW_ABI_H
#define BW_ABI_H

#include <stddef.h>
#include <stdint.h>
#ifndef __cplusplus
#include <stdbool.h>
#endif

/* Bytes that are borrowed for one call. Text is UTF-8 and needs no terminator. */
typedef struct bw_str {
    const char *data;
    size_t size;
} bw_str;

/* `size` elements at `data`, which is null for a null result. They may lie in the struct's own
   storage, so never copy or move one that a call has filled. */
typedef struct bw_slice {
    const void *data;
    size_t size;
    /* Frees the elements. Null where they are the library's. */
    void (*release)(struct bw_slice *);
    void *storage[6];
} bw_slice;

typedef struct bw_layout {
    size_t size;
    size_t align;
} bw_layout;

enum bw_error_kind {
    BW_ERROR_OTHER,
    BW_ERROR_RUNTIME,
    BW_ERROR_INVALID_ARGUMENT,
    BW_ERROR_OUT_OF_RANGE,
    BW_ERROR_OVERFLOW,
    BW_ERROR_OUT_OF_MEMORY,
    BW_ERROR_PANIC,
    /* A host's own exception, for which `object` stands. */
    BW_ERROR_HOST,
    /* A pure virtual method was called with nothing to run. */
    BW_ERROR_PURE,
    /* The host's object had been collected when the library called it. */
    BW_ERROR_ABSENT
};

/* An exception, an `Err` or a panic. */
typedef struct bw_error {
    /* A `bw_error_kind`. */
    int32_t kind;
    /* The number of the library's own exception class, or -1. */
    int32_t type;
    /* UTF-8, with a NUL after its `size` bytes. */
    const char *message;
    size_t size;
    /* The object of that class, if it has one. It lives as long as the error. */
    const void *object;
    void (*release)(struct bw_error *);
} bw_error;

/* A host's object, as the library calls it. */
typedef struct bw_peer bw_peer;

/* One `std::shared_ptr` of an object. */
typedef struct bw_share {
    /* How many other owners the object has. */
    size_t (*others)(const struct bw_share *);
    /* Stops owning the object, and goes on counting the others. */
    void (*let_go)(void *share);
    void (*release)(void *share);
} bw_share;

/* A length that a library reports, which is negative when it has failed. */
static inline size_t bw_length(long long length) { return length < 0 ? 0 : (size_t)length; }

static inline void bw_slice_release(bw_slice *slice) {
    if (slice->release) {
        slice->release(slice);
        slice->release = NULL;
    }
}

#endif
