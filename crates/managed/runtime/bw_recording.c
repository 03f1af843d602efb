/* What surrounds a call that may call back. */
#include "bw_glue_core.h"

/* A JVM wants a good part of this for any call at all. */
enum { STACK_RESERVE = 256 << 10 };

static uintptr_t find_stack_limit(void) {
    pthread_attr_t attributes;
    void *lowest;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes)) return 1;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return (uintptr_t)lowest + (size / 2 < STACK_RESERVE ? size / 2 : STACK_RESERVE);
}

void bw_check_depth(bw_visit *visit) {
    if (!bw_the_stack.upcall) return;
    bw_thread *self = bw_this_thread();
    if (!self->stack_limit) self->stack_limit = find_stack_limit();
    if ((uintptr_t)__builtin_frame_address(0) >= self->stack_limit) return;
    bw_refuse(visit, BW_IS_TOO_DEEP, BW_OF_CALL, "calls and callbacks are nested too deeply");
}

__attribute__((noinline)) void bw_record(bw_outer *outer, enum bw_manner manner) {
    bw_open_outer(outer, manner, __builtin_frame_address(0));
}

bool bw_conclude(bw_outer *outer, bw_error **error) {
    bw_error *deferred = bw_settle_outer(outer), *own = *error;
    if (!deferred) return false;
    if (own) own->release(own);
    *error = deferred;
    return !own;
}
