/* Within an upcall: its arguments, its result and its failure. */
#include "bw_glue_core.h"

typedef struct bw_lending {
    const bw_upcall *upcall;
    bw_node *node;
    struct bw_lending *next;
} bw_lending;

static bw_handle *lend(uint32_t type, void *address, bool is_const) {
    bw_identity identity =
        type == BW_NUMBER ? (bw_identity){address, type, type} : bw_recognise(&address, &type);
    bw_thread *self = bw_this_thread();
    bw_lending *lending = bw_allocate(sizeof *lending);
    *lending = (bw_lending){bw_the_stack.upcall, bw_lend_argument(identity), self->lendings};
    self->lendings = lending;
    bw_hold(lending->node);
    return bw_wrap(type, address, is_const ? BW_CONST : 0, lending->node);
}

bw_handle *BW_SERVICE(receive)(void *address, int64_t number, int64_t loan, int64_t is_const,
                               bw_share *share) {
    uint32_t type = (uint32_t)number;
    if (!address) return NULL;
    switch (loan) {
    case BW_AS_COPIED: return bw_copy_of(type, address, BW_OWNER);
    case BW_AS_OWNED: return bw_owned(type, address, is_const);
    case BW_AS_SHARED: return bw_co_owned(type, address, is_const, share);
    case BW_AS_CALLBACK: return bw_callback(type, address);
    default: return lend(type, address, is_const);
    }
}

void BW_SERVICE(expire)(void) {
    bw_thread *self = bw_this_thread();
    for (bw_lending *own; (own = self->lendings) && own->upcall == bw_the_stack.upcall; free(own)) {
        self->lendings = own->next;
        bw_expire(own->node);
    }
    /* This may be a thread of the library's, which makes no other call. */
    bw_poll();
}

void BW_SERVICE(spread)(bw_slice *slice, int64_t type) { bw_spread(slice, (uint32_t)type); }

void BW_SERVICE(reply)(bw_reply *reply, const void *data, size_t size) {
    reply->take(reply, data, size);
}

bw_slice *BW_SERVICE(store_text)(const char *data, size_t size, int64_t is_c_string,
                                 bw_error **error) {
    bw_visit visit = {error, NULL, 0};
    if (is_c_string) bw_check_c_string(&visit, data, size, SIZE_MAX, BW_OF_RESULT);
    return *error || !data ? NULL : bw_store_text(data, size);
}

void BW_SERVICE(hand_back)(bw_reply *reply, bw_handle *handle, int64_t type, int64_t handing,
                           int64_t mode, bw_error **error) {
    bw_visit visit = bw_begin(error);
    mode |= handing == BW_GIVEN ? BW_TAKES : handing == BW_SHARED ? BW_SHARES : 0;
    void *object = bw_use(&visit, handle, (uint32_t)type, (int)mode, BW_OF_RESULT);
    if (!*error) {
        bw_node *node = handing == BW_COPIED ? bw_tracked(handle) : bw_track(handle);
        bw_share *share = handing == BW_SHARED ? bw_share_of(handle) : NULL;
        bw_hand_back(reply, object, node, share, (enum bw_handing)handing);
    }
    bw_end(&visit);
}

void BW_SERVICE(fail)(void *token, const char *message, size_t size) {
    if (token) {
        bw_raise_in_upcall(token, bw_release_token, message, size);
    } else {
        bw_fail_as_absent();
    }
}
