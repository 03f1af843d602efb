/* The checks on arguments, and the errors that refuse them. */
#include <inttypes.h>

#include "bw_glue_core.h"

static __attribute__((cold, format(printf, 4, 5))) void *
refuse(bw_visit *visit, enum bw_refusal why, int position, const char *format, ...) {
    if (*visit->error) return NULL;
    va_list values;
    va_start(values, format);
    *visit->error = bw_format_error(why, format, values);
    va_end(values);
    (*visit->error)->type = position;
    return NULL;
}

void bw_refuse(bw_visit *visit, enum bw_refusal why, int position, const char *message) {
    refuse(visit, why, position, "%s", message);
}

void *bw_use(bw_visit *visit, bw_handle *handle, uint32_t type, int mode, int position) {
    if (!handle) return mode & BW_NULLABLE ? NULL : refuse(visit, BW_IS_NULL, position, "is null");
    const bw_node *node = bw_tracked(handle);
    if (node) bw_enter(visit, node);
    void *object = NULL;
    if (*handle->state == BW_LIVE && (handle->type == type || handle->type < BW_HOST_VALUE)) {
        object =
            handle->type == type ? handle->address : bw_upcast(handle->address, handle->type, type);
    }
    if (!object) {
        if (mode & BW_MAY_HAVE_ENDED) return NULL;
        if (node && node->killer) {
            return refuse(visit, BW_HAS_ENDED, position, "was %s", node->killer);
        }
        return refuse(visit, BW_HAS_ENDED, position, "is closed");
    }
    if (mode & BW_MUTATES && handle->flags & BW_CONST) {
        return refuse(visit, BW_IS_CONST, position, "is const");
    }
    if (!(mode & (BW_TAKES | BW_SHARES))) return object;
    bool is_owner = handle->flags & BW_OWNER && bw_can_share(node);
    if (mode & BW_TAKES && !(is_owner && bw_can_give(node))) {
        return refuse(visit, BW_IS_INVALID, position, "is not the caller's to give away");
    }
    if (mode & BW_SHARES && !is_owner) {
        return refuse(visit, BW_IS_INVALID, position, "is not the caller's to share");
    }
    return object;
}

void bw_check_apart(bw_visit *visit, bw_handle *taken, bw_handle *other, int position) {
    if (taken &&
        (taken == other || (bw_tracked(taken) && bw_tracked(taken) == bw_tracked(other)))) {
        refuse(visit, BW_IS_INVALID, position, "is given away, and is another argument too");
    }
}

void bw_check_c_string(bw_visit *visit, const char *text, size_t size, size_t capacity,
                       int position) {
    if (text && memchr(text, 0, size)) {
        refuse(visit, BW_IS_INVALID, position, "has a NUL in it, where C would take it to end");
    } else if (size >= capacity) {
        refuse(visit, BW_IS_INVALID, position, "must have at most %zu bytes", capacity - 1);
    }
}

void bw_check_bits(bw_visit *visit, int64_t value, unsigned bits, bool is_signed, int position) {
    if (is_signed ? bw_fits_signed(value, bits) : bw_fits_unsigned((uint64_t)value, bits)) return;
    uint64_t most = UINT64_MAX >> (64 - bits) >> is_signed;
    refuse(visit, BW_IS_OUT_OF_RANGE, position, "must be from %" PRId64 " to %" PRIu64,
           is_signed ? -(int64_t)most - 1 : 0, most);
}

size_t bw_count(bw_visit *visit, const void *data, size_t size, bw_layout element, int position) {
    if (size % element.size) {
        refuse(visit, BW_IS_INVALID, position, "must be a multiple of %zu bytes", element.size);
    } else if (size && (uintptr_t)data % element.align) {
        refuse(visit, BW_IS_INVALID, position, "must be aligned to %zu bytes", element.align);
    }
    return size / element.size;
}

void bw_check_length(bw_visit *visit, size_t count, unsigned bits, int position) {
    if (bw_fits_unsigned(count, bits)) return;
    refuse(visit, BW_IS_OUT_OF_RANGE, position, "is too long for the type of its length");
}

void bw_check_extent(bw_visit *visit, size_t count, uint64_t rows, uint64_t columns, int position) {
    if (bw_holds(count, rows, columns)) return;
    refuse(visit, BW_IS_INVALID, position, "is shorter than the length that goes with it");
}

void *bw_gather(bw_visit *visit, bw_handle *const *handles, size_t count, uint32_t type, int mode,
                int position) {
    if (!handles) return NULL;
    bw_layout layout = bw_types[type].layout();
    char *array = bw_heap_take((bw_layout){layout.size * (count + 1), layout.align});
    if (!array && !*visit->error) *visit->error = bw_out_of_memory();
    for (size_t i = 0; !*visit->error && i < count; i++) {
        const void *object = bw_use(visit, handles[i], type, mode, position);
        if (object) memcpy(array + i * layout.size, object, layout.size);
    }
    return array;
}

void bw_scatter(bw_handle *const *handles, size_t count, uint32_t type, const void *array) {
    size_t size = bw_types[type].layout().size;
    for (size_t i = 0; i < count; i++) {
        if (*handles[i]->state != BW_LIVE) continue;
        void *object = bw_upcast(handles[i]->address, handles[i]->type, type);
        memcpy(object, (const char *)array + i * size, size);
    }
}

void *bw_open_cell(bw_visit *visit, bw_cell *cell, int mode, int position) {
    for (bw_cell *other = cell->earlier; cell->copy && other; other = other->earlier) {
        if (other->copy != cell->copy || other->size != cell->size) continue;
        cell->copy = NULL;
        return &other->room;
    }
    if (cell->copy) {
        memcpy(&cell->before, cell->copy, cell->size);
        return memcpy(&cell->room, cell->copy, cell->size);
    }
    if (!cell->live && mode & BW_OR_SCRATCH) return &cell->room;
    return bw_use(visit, cell->live, BW_NUMBER, mode | BW_MUTATES, position);
}

void bw_close_cell(bw_visit *visit, bw_cell *cell, int position) {
    /* The callee may have changed the original instead, as a field of another argument. */
    if (cell->copy && cell->room.words[0] != cell->before)
        memcpy(cell->copy, &cell->room, cell->size);
    bool is_roomy = cell->live && cell->live->flags & BW_ROOMY;
    if (!bw_overflowed(is_roomy ? cell->live->address : &cell->room, cell->size)) return;
    refuse(visit, BW_IS_INVALID, position, "is an array, and needs a `length` hint to say so");
}

void bw_secure(bw_visit *visit, bw_slice *slice, size_t element_size) {
    if (*visit->error || !slice->data || slice->release) return;
    size_t size = slice->size * element_size;
    bool is_small = size <= sizeof slice->storage;
    void *copy = is_small ? slice->storage : malloc(size);
    if (!copy) {
        *visit->error = bw_out_of_memory();
        return;
    }
    slice->data = memmove(copy, slice->data, size);
    if (!is_small) slice->release = bw_free_elements;
}
