/* Wrappers: how each holds its native object, and how that ends. */
#include "bw_python_core.h"

/* How many freed wrappers of a small class are kept for reuse. */
enum { MOST_SPARES = 16, LARGEST_SPARE = 256 };

static bw_object *allocate(bw_class *cls, size_t inline_size, uint8_t flags) {
    bw_object *wrapper = inline_size ? cls->spare : NULL;
    if (wrapper) {
        cls->spare = wrapper->address;
        cls->spare_count--;
    } else if (cls->is_traced) {
        if (!(wrapper = PyObject_GC_New(bw_object, cls->type))) return NULL;
    } else if (!(wrapper = PyObject_Malloc(BW_HEADER + inline_size))) {
        return (bw_object *)PyErr_NoMemory();
    }
    if (!cls->is_traced) PyObject_Init((PyObject *)wrapper, cls->type);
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

/* Only with a node can it lead anywhere, so only then does the collector look at it. */
static void set_node(bw_object *wrapper, bw_node *node) {
    wrapper->node = node;
    if (!node->wrapper) node->wrapper = wrapper;
    if (wrapper->cls->is_traced && !PyObject_GC_IsTracked((PyObject *)wrapper)) {
        PyObject_GC_Track(wrapper);
    }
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
        set_node(wrapper,
                 bw_own(identity, wrapper->address, ended ? NULL : destructor_of(wrapper)));
        if (ended) bw_close(wrapper->node);
    }
    return wrapper->node;
}

bw_share *bw_share_of(PyObject *o) {
    const bw_object *wrapper = (bw_object *)o;
    if (!o) return NULL;
    return bw_share_out(bw_track(o), bw_types[wrapper->cls->number].share, wrapper->address);
}

/* The wrapper that a node has, if it can serve for a result. */
static PyObject *known_wrapper(const bw_node *node, uint32_t type, uint8_t flags) {
    bw_object *known = node->peer ? node->peer->host : node->wrapper;
    if (!known || !Py_REFCNT(known) || !bw_derives(known->cls->number, type)) return NULL;
    bool fits = node->peer || (known->flags & (BW_CONST | BW_ENDED)) == (flags & BW_CONST);
    return fits ? (PyObject *)known : NULL;
}

PyObject *bw_wrap(bw_node *node, uint32_t type, void *address, uint8_t flags) {
    PyObject *known = Py_XNewRef(known_wrapper(node, type, flags));
    bw_object *wrapper = known ? NULL : allocate(bw_module.classes[type], 0, flags);
    if (!wrapper) {
        bw_release(node, NULL, NULL);
        return known;
    }
    wrapper->address = address;
    set_node(wrapper, node);
    return (PyObject *)wrapper;
}

PyObject *bw_owned(bw_class *cls, const void *address, bool is_const) {
    if (!address) Py_RETURN_NONE;
    uint32_t type = cls->number;
    void *derived = bw_most_derived((void *)address, &type);
    bw_identity identity = bw_identify(derived, type);
    /* The library may be giving up the last thing that keeps a peer's object alive. */
    bw_node *known = bw_has_peers() ? bw_find(identity) : NULL;
    PyObject *pinned = known && known->peer ? Py_XNewRef((PyObject *)known->peer->host) : NULL;
    if (known) bw_release(known, NULL, NULL);
    bw_node *node = bw_claim(identity, (void *)address, bw_types[cls->number].free);
    PyObject *result = bw_wrap(node, type, derived, is_const ? BW_OWNER | BW_CONST : BW_OWNER);
    Py_XDECREF(pinned);
    return result;
}

PyObject *bw_co_owned(bw_class *cls, const void *address, bool is_const, bw_share *share) {
    if (!address) Py_RETURN_NONE;
    uint32_t type = cls->number;
    void *derived = bw_most_derived((void *)address, &type);
    bw_node *node = bw_co_own(bw_identify(derived, type), share, true);
    return bw_wrap(node, type, derived, is_const ? BW_OWNER | BW_CONST : BW_OWNER);
}

PyObject *bw_callback_result(bw_class *cls, void *callback) {
    if (!callback) Py_RETURN_NONE;
    return bw_wrap(bw_own_callback(callback, cls->number), cls->number, callback, BW_OWNER);
}

PyObject *bw_as_callable(PyObject *o) {
    if (!o || o == Py_None) return o;
    const bw_object *wrapper = (bw_object *)o;
    const bw_type *type = &bw_types[wrapper->cls->number];
    const bw_peer *peer = type->peer_of ? type->peer_of(wrapper->address) : NULL;
    PyObject *callable = peer && peer->host ? Py_NewRef((PyObject *)peer->host)
                                            : PyCFunction_New(&wrapper->cls->call->method, o);
    Py_DECREF(o);
    return callable;
}

PyObject *bw_borrowed(bw_class *cls, const void *address, bool is_const, PyObject *source,
                      bw_relation relation, uint64_t key) {
    if (!address) Py_RETURN_NONE;
    uint32_t type = cls->number;
    void *derived = relation == BW_PART ? (void *)address : bw_most_derived((void *)address, &type);
    if (relation == BW_PART && ((bw_object *)source)->flags & BW_CONST) is_const = true;
    bw_node *node = bw_borrow(bw_identify(derived, type), bw_track(source), relation, key);
    return bw_wrap(node, type, derived, is_const ? BW_CONST : 0);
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

/* Its destructor may have to wait for a call that is using it, or to let a callback have the GIL.
 */
static void track_if_delicate(bw_object *wrapper) {
    if (wrapper->node || wrapper->flags & BW_ENDED || !wrapper->address) return;
    if (bw_is_in_use(NULL, wrapper->address) ||
        (bw_leads_to_peer(&bw_library) && destructor_of(wrapper))) {
        bw_track((PyObject *)wrapper);
    }
}

void bw_end(bw_object *wrapper) {
    if (wrapper->flags & BW_ENDED) return;
    if (bw_the_host) track_if_delicate(wrapper);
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
    if (bw_has_peers() && bw_leads_to_peer(&bw_library)) track_if_delicate(wrapper);
    if (cls->is_traced) PyObject_GC_UnTrack(self);
    bw_node *node = wrapper->node;
    if (node && node->wrapper == wrapper) node->wrapper = NULL;
    if (node && node->peer && node->peer->host == self) node->peer->host = NULL;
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
