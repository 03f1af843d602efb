/* The checks on arguments and results that every host's glue makes alike. */
#ifndef BW_GUARDS_H
#define BW_GUARDS_H

#include <string.h>

#include "bw_abi.h"

static inline bool bw_fits_signed(int64_t value, unsigned bits) {
    return bits >= 64 || (value >= -((int64_t)1 << (bits - 1)) && value < (int64_t)1 << (bits - 1));
}

static inline bool bw_fits_unsigned(uint64_t value, unsigned bits) {
    return bits >= 64 || value >> bits == 0;
}

/* Whether a buffer has `rows` times `columns` elements. A negative number of either is huge. */
static inline bool bw_holds(size_t count, uint64_t rows, uint64_t columns) {
    return !columns || rows <= count / columns;
}

/* A header can't always tell a pointer to one number from a pointer to a few. So a number is
   followed by room for a matrix of doubles, which must stay blank. */
typedef struct bw_room {
    uint64_t words[16];
} bw_room;

/* Whether the callee wrote past a number of this size. If so, the room is made blank again. */
static inline bool bw_overflowed(bw_room *room, size_t size) {
    static const bw_room blank;
    char *rest = (char *)room + size;
    if (!memcmp(rest, &blank, sizeof blank - size)) return false;
    memset(rest, 0, sizeof blank - size);
    return true;
}

/* What the callee left in the cell of a length, or `SIZE_MAX` if it was given none. */
#define BW_LENGTH_AT(cell) ((cell) ? bw_length((long long)*(cell)) : SIZE_MAX)

/* The size of text that has come out with a length, which is `SIZE_MAX` if it is unknown. */
static inline size_t bw_text_size(const char *text, size_t length, bool stops_at_nul) {
    if (length == SIZE_MAX) return strlen(text);
    const char *nul = stops_at_nul ? memchr(text, 0, length) : NULL;
    return nul ? (size_t)(nul - text) : length;
}

#endif
