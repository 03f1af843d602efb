/* The rest of what hosts call for themselves. */
#include "bw_glue_core.h"

/* The offsets at which the hosts' run-times read. */
#define LIES_AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)
LIES_AT(bw_handle, address, 8);
LIES_AT(bw_handle, type, 16);
LIES_AT(bw_handle, flags, 20);
LIES_AT(bw_handle, slot, 24);
LIES_AT(bw_handle, peer, 28);
LIES_AT(bw_peer, context, 8);
LIES_AT(bw_peer, index, 16);
LIES_AT(bw_peer, generation, 20);
LIES_AT(bw_error, type, 4);
LIES_AT(bw_error, message, 8);
LIES_AT(bw_error, size, 16);
LIES_AT(bw_error, object, 24);
LIES_AT(bw_slice, size, 8);
LIES_AT(bw_slice, release, 16);
_Static_assert(sizeof(bw_slice) == 72, "the size of a slice");

bw_handle *BW_SERVICE(closed)(void) { return &bw_closed; }

void *BW_SERVICE(reach)(bw_handle *handle, int64_t type, int64_t mode, bw_error **error) {
    bw_visit visit = bw_begin(error);
    void *object = bw_use(&visit, handle, (uint32_t)type, (int)mode, 0);
    bw_end(&visit);
    return object;
}

void *BW_SERVICE(expose)(bw_handle *handle, bw_error **error) {
    void *object = BW_SERVICE(reach)(handle, handle->type, 0, error);
    if (object) bw_track(handle);
    return object;
}

bw_handle *BW_SERVICE(from_address)(void *address, int64_t number, int64_t is_owned,
                                    bw_error **error) {
    uint32_t type = (uint32_t)number;
    bw_visit visit = bw_begin(error);
    bw_handle *handle = NULL;
    if (!is_owned) {
        handle = bw_borrowed(type, address, false, NULL, BW_CHILD, 0);
    } else if (!address || bw_can_own(address, type)) {
        handle = bw_owned(type, address, false);
    } else {
        bw_refuse(&visit, BW_IS_INVALID, 0, "has an owner already, or can't be destroyed");
    }
    bw_end(&visit);
    return handle;
}

bw_handle *BW_SERVICE(convert)(bw_handle *handle, int64_t number, bw_error **error) {
    uint32_t type = (uint32_t)number;
    bw_visit visit = bw_begin(error);
    void *own = bw_use(&visit, handle, handle->type, 0, 0);
    void *object = own ? bw_upcast(own, handle->type, type) : NULL;
    if (own && !object && (object = bw_cast_to(own, handle->type, type))) {
        bw_recognise(&object, &type);
    }
    bw_handle *converted = NULL;
    if (object) {
        bw_hold(bw_track(handle));
        converted = bw_wrap(type, object, handle->flags & (BW_CONST | BW_OWNER), bw_track(handle));
    }
    bw_end(&visit);
    return converted;
}

uint64_t BW_SERVICE(identify)(bw_handle *handle) {
    bw_identity identity = {NULL, 0, 0};
    bw_lock_library();
    if (*handle->state == BW_LIVE) {
        const bw_node *node = bw_tracked(handle);
        identity = node ? node->identity : bw_identify(handle->address, handle->type);
    }
    bw_unlock_library();
    /* No address has these bits. */
    return (uint64_t)identity.family << 48 ^ (uintptr_t)identity.address;
}

bw_handle *BW_SERVICE(take_error)(bw_error *error) {
    bw_handle *thrown = NULL;
    bw_lock_library();
    if (error->object && error->kind != BW_ERROR_HOST) {
        uint32_t type = (uint32_t)error->type;
        void *object = (void *)error->object;
        bw_node *owner = bw_own_error(error);
        thrown = bw_wrap(type, object, 0, bw_borrow(bw_identify(object, type), owner, BW_PART, 0));
        bw_release(owner, NULL, NULL);
    } else {
        error->release(error);
    }
    bw_unlock_library();
    return thrown;
}

void BW_SERVICE(release)(bw_slice *slice) { bw_slice_release(slice); }

bw_handle *BW_SERVICE(part)(bw_handle *owner, int64_t type, void *address) {
    return bw_borrowed((uint32_t)type, address, false, owner, BW_PART, 0);
}

bw_handle *BW_SERVICE(lend)(void *address, void *token, bw_destructor release) {
    bw_identity identity = {address, BW_HOST_VALUE, BW_HOST_VALUE};
    bw_node *node = bw_own(identity, token, release);
    return bw_wrap(BW_HOST_VALUE, address, BW_PASSING, node);
}
