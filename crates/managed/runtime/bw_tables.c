/* The table of each of a host's subclasses, which lasts as long as the process. */
#include "bw_glue_core.h"

static bw_slot *slots_of(bw_table *table) { return (bw_slot *)(void *)(table + 1); }

bw_table *BW_SERVICE(open_table)(int64_t type) {
    size_t count = type == BW_CALLABLE ? 1 : bw_subclasses[type].count;
    size_t size = sizeof(bw_table) + count * sizeof(bw_slot);
    bw_table *table = memset(bw_allocate(size), 0, size);
    table->size = size;
    return table;
}

/* The class's count if it has no slot for the function. */
static size_t index_of(uint32_t type, uint32_t function) {
    const bw_subclass *subclass = &bw_subclasses[type];
    size_t index = 0;
    while (index < subclass->count && subclass->slots[index].function != function) index++;
    return index;
}

static void complain(const bw_virtual *slot, bw_error **error) {
    bw_refuse(&(bw_visit){error, NULL, 0}, BW_IS_UNREADY, 0, slot->complaint);
}

bw_slot *BW_SERVICE(find_slot)(bw_table *table, int64_t type, int64_t function, bw_error **error) {
    if (type == BW_CALLABLE) return slots_of(table);
    size_t index = index_of((uint32_t)type, (uint32_t)function);
    if (index == bw_subclasses[type].count) return NULL;
    const bw_virtual *slot = &bw_subclasses[type].slots[index];
    if (slot->is_refused) complain(slot, error);
    return slot->is_refused ? NULL : &slots_of(table)[index];
}

void BW_SERVICE(close_table)(bw_table *table, int64_t type, bw_error **error) {
    for (size_t i = 0; type != BW_CALLABLE && i < bw_subclasses[type].count; i++) {
        const bw_virtual *slot = &bw_subclasses[type].slots[i];
        if (slot->complaint && !slot->is_refused && !slots_of(table)[i]) complain(slot, error);
    }
    if (*error) free(table);
}

/* A host's method for some base's function is not the one that overrides this class's. */
void bw_choose_base(bw_outer *outer, bw_handle *receiver, uint32_t function, size_t selector) {
    bw_peer *peer = receiver->flags & BW_HEIR ? bw_tracked(receiver)->peer : NULL;
    if (peer && index_of(receiver->type, function) < bw_subclasses[receiver->type].count) {
        bw_bypass(outer, peer, selector);
    }
}
