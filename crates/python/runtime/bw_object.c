/* Wrappers: how each holds its native object, and how that ends. */
#include "bw_python_core.h"

/* How many freed wrappers of a small class are kept for reuse. */
enum { MOST_SPARES = 16, LARGEST_SPARE = 256 };

static bw_object *allocate(bw_class *cls, size_t inline_size, uint8_t flags) {
    bw_object *wrapper = inline_size ? cls->spare : NULL;
    if (wrapper) {
        cls->spare = wrapper->address;
        cls->spare_count--;
    } else if (!(wrapper = PyObject_Malloc(BW_HEADER + inline_size))) {
        return (bw_object *)PyErr_NoMemory();
    }
    PyObject_Init((PyObject *)wrapper, cls->type);
    wrapper->address = NULL;
    wrapper->cls = cls;
    wrapper->node = NULL;
    wrapper->weak_references = NULL;
    wrapper->hash = -1;
    wrapper->flags = flags;
    return wrapper;
}

bw_object *bw_new(bw_class *cls) {
    return allocate(cls, cls->inline_size, cls->inline_size ? BW_OWNER | BW_INLINE : BW_OWNER);
}

static bw_destructor destructor_of(const bw_object *wrapper) {
    const bw_type *type = &bw_types[wrapper->cls->number];
    return wrapper->flags & BW_INLINE ? type->destroy : type->free;
}

bw_node *bw_tracked(PyObject *o) {
    if (!o || o == Py_None) return NULL;
    return Py_TYPE(o) == bw_ref_type ? bw_ref_node(o) : ((bw_object *)o)->node;
}

bw_node *bw_track(PyObject *o) {
    if (!o || o == Py_None || Py_TYPE(o) == bw_ref_type) return bw_tracked(o);
    bw_object *wrapper = (bw_object *)o;
    if (!wrapper->node) {
        /* Another thread may have closed it during a blocking call. */
        bool ended = wrapper->flags & BW_ENDED;
        bw_identity identity = ended ? (bw_identity){wrapper, BW_HOST_VALUE, BW_HOST_VALUE}
                                     : bw_identify(wrapper->address, wrapper->cls->number);
        wrapper->node = bw_own(identity, wrapper->address, ended ? NULL : destructor_of(wrapper));
        wrapper->node->wrapper = wrapper;
        if (ended) bw_close(wrapper->node);
    }
    return wrapper->node;
}

/* Takes over the caller's hold on the node. */
static PyObject *wrap(uint32_t type, void *address, uint8_t flags, bw_node *node) {
    bw_object *wrapper = allocate(bw_module.classes[type], 0, flags);
    if (!wrapper) {
        bw_release(node, NULL, NULL);
        return NULL;
    }
    wrapper->address = address;
    wrapper->node = node;
    if (!node->wrapper) node->wrapper = wrapper;
    return (PyObject *)wrapper;
}

PyObject *bw_owned(bw_class *cls, const void *address, bool is_const) {
    if (!address) Py_RETURN_NONE;
    uint32_t type = cls->number;
    void *derived = bw_most_derived((void *)address, &type);
    bw_node *node =
        bw_claim(bw_identify(derived, type), (void *)address, bw_types[cls->number].free);
    return wrap(type, derived, is_const ? BW_OWNER | BW_CONST : BW_OWNER, node);
}

PyObject *bw_borrowed(bw_class *cls, const void *address, bool is_const, PyObject *source,
                      bw_relation relation, uint64_t key) {
    if (!address) Py_RETURN_NONE;
    uint32_t type = cls->number;
    void *derived = relation == BW_PART ? (void *)address : bw_most_derived((void *)address, &type);
    if (relation == BW_PART && ((bw_object *)source)->flags & BW_CONST) is_const = true;
    bw_node *node = bw_borrow(bw_identify(derived, type), bw_track(source), relation, key);
    bw_object *known = node->wrapper;
    if (known && Py_REFCNT(known) &&
        (known->flags & (BW_CONST | BW_ENDED)) == (is_const ? BW_CONST : 0) &&
        bw_derives(known->cls->number, type)) {
        bw_release(node, NULL, NULL);
        return Py_NewRef((PyObject *)known);
    }
    return wrap(type, derived, is_const ? BW_CONST : 0, node);
}

void *bw_as_base(PyObject *o, const bw_class *cls, int refused_flags) {
    const bw_object *wrapper = (const bw_object *)o;
    if (!PyObject_TypeCheck(o, bw_object_type) || wrapper->flags & refused_flags ||
        !bw_is_live(wrapper)) {
        return NULL;
    }
    return bw_upcast(wrapper->address, wrapper->cls->number, cls->number);
}

static void destroy_untracked(bw_object *wrapper) {
    bw_destructor destroy = destructor_of(wrapper);
    if (destroy && wrapper->address) destroy(wrapper->address);
}

void bw_end(bw_object *wrapper) {
    if (wrapper->flags & BW_ENDED) return;
    wrapper->flags |= BW_ENDED;
    bw_node *node = wrapper->node;
    if (!node) {
        destroy_untracked(wrapper);
    } else if (wrapper->flags & BW_OWNER) {
        bw_close(node);
    } else {
        if (node->wrapper == wrapper) node->wrapper = NULL;
        wrapper->node = NULL;
        bw_release(node, NULL, NULL);
    }
}

void bw_dealloc(PyObject *self) {
    bw_object *wrapper = (bw_object *)self;
    PyTypeObject *type = Py_TYPE(self);
    bw_class *cls = wrapper->cls;
    bw_node *node = wrapper->node;
    if (node && node->wrapper == wrapper) node->wrapper = NULL;
    if (wrapper->weak_references) PyObject_ClearWeakRefs(self);
    if (!node && !(wrapper->flags & BW_ENDED)) destroy_untracked(wrapper);
    if (!(wrapper->flags & BW_INLINE)) {
        if (node) bw_release(node, NULL, NULL);
        type->tp_free(self);
    } else if (node) {
        /* The native object lies in this memory, and may have to outlive its wrapper. */
        bw_release(node, self, PyObject_Free);
    } else if (cls->spare_count < MOST_SPARES && cls->inline_size <= LARGEST_SPARE) {
        wrapper->address = cls->spare;
        cls->spare = wrapper;
        cls->spare_count++;
    } else {
        PyObject_Free(self);
    }
    Py_DECREF(type);
}
