/* The C heap, for thunks, which can't include <stdlib.h>. */
#include <stdlib.h>

#include "bw_shim.h"

void *bw_heap_take(bw_layout layout) {
    if (layout.align > _Alignof(max_align_t)) return aligned_alloc(layout.align, layout.size);
    return malloc(layout.size ? layout.size : 1);
}

void bw_heap_give(void *memory) { free(memory); }

void *bw_box(void (*function)(void)) {
    void (**box)(void) = malloc(sizeof *box);
    if (!box) abort();
    *box = function;
    return box;
}
