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
