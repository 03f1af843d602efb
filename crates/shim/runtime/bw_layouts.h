/* Asks the library's compiler where fields lie. */
#ifndef BW_LAYOUTS_H
#define BW_LAYOUTS_H

#include "bw_shim.h"

#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

template <size_t (*)()> struct bw_field {};
template <size_t (*bw_name)(), size_t bw_bytes> struct bw_offset {
    friend size_t bw_offset_of(bw_field<bw_name>) { return bw_bytes; }
};

/* An explicit instantiation is the one place where C++ lets anyone name a private member. */
#define BW_OFFSET(symbol, type, field)                                                             \
    extern "C" size_t symbol();                                                                    \
    size_t bw_offset_of(bw_field<symbol>);                                                         \
    template struct bw_offset<symbol, __builtin_offsetof(type, field)>;                            \
    size_t symbol() { return bw_offset_of(bw_field<symbol>()); }

#define BW_ASSERT(claim) static_assert(claim, "a host could not lay it out")
#else
#define BW_OFFSET(symbol, type, field)                                                             \
    size_t symbol(void) { return __builtin_offsetof(type, field); }

#define BW_ASSERT(claim) _Static_assert(claim, "a host could not lay it out")
#endif

#define BW_SAME_LAYOUT(type, mirror)                                                               \
    BW_ASSERT(sizeof(type) == sizeof(mirror) && __alignof__(type) == __alignof__(mirror))

#define BW_SAME_OFFSET(type, field, mirror, twin)                                                  \
    BW_ASSERT(__builtin_offsetof(type, field) == __builtin_offsetof(mirror, twin))

#endif
