/* Support for thunks that C and C++ share. It follows the library's headers, which may have a `div`
   or an `index` of their own, so it includes no header that declares a function. */
#ifndef BW_SHIM_H
#define BW_SHIM_H

#include "bw_abi.h"

/* A shared library exports the thunks. A host's own module hides them when it is linked. */
#ifdef _WIN32
#define BW_EXPORT __declspec(dllexport)
#else
#define BW_EXPORT __attribute__((visibility("default")))
#endif

/* A deprecated function is still part of the API. */
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#elif defined(_MSC_VER)
#pragma warning(disable : 4996)
#endif

#ifdef __cplusplus
extern "C" {
#endif
void *bw_heap_take(bw_layout layout);
void bw_heap_give(void *memory);
/* A copy of a function pointer on that heap. */
void *bw_box(void (*function)(void));
#ifdef __cplusplus
}
#endif

/* Gives elements that stay the library's. */
static inline void bw_lend(bw_slice *slice, const void *data, size_t size) {
    slice->data = data;
    slice->size = data ? size : 0;
    slice->release = NULL;
}

static inline void bw_lend_c_string(bw_slice *slice, const void *text) {
    bw_lend(slice, text, text ? __builtin_strlen((const char *)text) : 0);
}

/* Gives the text in an array, which has no NUL if it is full. */
static inline void bw_lend_bounded(bw_slice *slice, const char *array, size_t capacity) {
    const char *end = (const char *)__builtin_memchr(array, 0, capacity);
    bw_lend(slice, array, end ? (size_t)(end - array) : capacity);
}

/* The length of text that ends at a NUL or else at its limit. Null has none. */
static inline size_t bw_bounded_length(const char *text, size_t limit) {
    size_t length = 0;
    if (text && limit == SIZE_MAX) return __builtin_strlen(text);
    while (text && length < limit && text[length]) length++;
    return length;
}

/* The host has checked that the text fits. */
static inline void bw_store_bounded(char *array, size_t capacity, bw_str text) {
    __builtin_memset(array, 0, capacity);
    __builtin_memcpy(array, text.data, text.size);
}

static inline void bw_free_elements(bw_slice *slice) { bw_heap_give((void *)slice->data); }

static inline void bw_keep_error(bw_error *error) { (void)error; }

/* The one error that takes no memory to report. */
static inline bw_error *bw_out_of_memory(void) {
    static bw_error error = {BW_ERROR_OUT_OF_MEMORY, -1, "out of memory", 13, NULL, bw_keep_error};
    return &error;
}

#ifndef __cplusplus
/* Zeroed memory for a result: the host's, or else the heap's. Null if there is none. */
static inline void *bw_place(void *at, bw_layout layout, bw_error **error) {
    if (!at) at = bw_heap_take(layout);
    if (!at) {
        *error = bw_out_of_memory();
        return NULL;
    }
    return __builtin_memset(at, 0, layout.size);
}

#define BW_LAYOUT(type) ((bw_layout){sizeof(type), _Alignof(type)})
#endif

#endif
