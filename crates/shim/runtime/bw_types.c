/* Walks the class hierarchy. Every step is a cast that the library's compiler made. */
#include "bw_types.h"

void *bw_upcast(void *object, uint32_t type, uint32_t base) {
    if (type == base) return object;
    for (const bw_cast *cast = bw_types[type].bases; cast && cast->apply; cast++) {
        void *found = bw_upcast(cast->apply(object), cast->to, base);
        if (found) return found;
    }
    return NULL;
}

bool bw_derives(uint32_t type, uint32_t base) {
    for (const bw_cast *cast = bw_types[type].bases; cast && cast->apply; cast++) {
        if (bw_derives(cast->to, base)) return true;
    }
    return type == base;
}

static void *downcast(void *object, uint32_t type, uint32_t target) {
    for (const bw_cast *cast = bw_types[type].derived; cast && cast->apply; cast++) {
        void *derived = bw_derives(target, cast->to) ? cast->apply(object) : NULL;
        if (derived && cast->to != target) derived = downcast(derived, cast->to, target);
        if (derived) return derived;
    }
    return NULL;
}

/* Down from the object's own class, or from one of its bases. */
static void *cross_cast(void *object, uint32_t type, uint32_t target) {
    void *found = downcast(object, type, target);
    for (const bw_cast *cast = bw_types[type].bases; !found && cast && cast->apply; cast++) {
        found = cross_cast(cast->apply(object), cast->to, target);
    }
    return found;
}

void *bw_cast_to(void *object, uint32_t type, uint32_t target) {
    void *whole = bw_most_derived(object, &type), *found = bw_upcast(whole, type, target);
    return found ? found : cross_cast(whole, type, target);
}

void *bw_most_derived(void *object, uint32_t *type) {
    for (const bw_cast *cast = bw_types[*type].derived; cast && cast->apply; cast++) {
        void *derived = cast->apply(object);
        if (derived) {
            *type = cast->to;
            return bw_most_derived(derived, type);
        }
    }
    return object;
}

bw_identity bw_identify(void *object, uint32_t type) {
    bw_identity identity = {object, type, type};
    for (const bw_cast *cast; (cast = bw_types[identity.family].bases);) {
        identity.address = cast->apply(identity.address);
        identity.family = cast->to;
    }
    return identity;
}

bw_node *bw_own_callback(void *callback, uint32_t type) {
    bw_node *node = bw_own(bw_identify(callback, type), callback, bw_types[type].free);
    const bw_peer *peer = bw_types[type].peer_of ? bw_types[type].peer_of(callback) : NULL;
    if (peer && peer->node) bw_rely(node, peer->node, BW_NEEDS);
    return node;
}

bool bw_can_own(void *object, uint32_t type) {
    if (!bw_types[type].free) return false;
    object = bw_most_derived(object, &type);
    bw_node *owner = bw_find(bw_identify(object, type));
    /* The library may give back a peer that it was given. */
    bool is_free = !owner || !bw_can_share(owner);
    if (owner) bw_release(owner, NULL, NULL);
    return is_free;
}
