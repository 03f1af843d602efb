/* `Ref`: a cell that the library reads and writes through a pointer.

   It starts as a box for any Python value. Once passed for a number, it holds that number natively
   at an address that lasts as long as the cell, so a library that keeps the pointer stays in step.
 */
#include "bw_python_core.h"

typedef struct bw_ref {
    PyObject_HEAD
        /* Null while it holds a number. */
        PyObject *value;
    /* The number's type, and where it is: `storage`, or the library's memory. */
    const bw_param *number;
    void *address;
    bw_room storage;
    /* For the library's memory, the node that it was borrowed under. */
    bw_node *node;
    /* Whether the library relies on the number's type, which then can't change. */
    bool fixed;
} bw_ref;

PyTypeObject *bw_ref_type;

PyObject *bw_new_ref(void) {
    bw_ref *ref = (bw_ref *)bw_ref_type->tp_alloc(bw_ref_type, 0);
    if (ref) ref->value = Py_NewRef(Py_None);
    return (PyObject *)ref;
}

static bool has_ended(const bw_ref *ref) { return ref->node && ref->node->state != BW_LIVE; }

static bool complain(bw_ref *ref, PyObject *culprit, bw_verdict verdict) {
    bw_param number = *ref->number;
    number.form = BW_VALUE;
    number.flags = 0;
    PyObject *what = PyUnicode_FromString("Ref.value");
    if (what) bw_complain(what, &number, culprit, verdict);
    Py_XDECREF(what);
    return false;
}

PyObject *bw_ref_value(PyObject *self) {
    bw_ref *ref = (bw_ref *)self;
    if (!ref) Py_RETURN_NONE;
    if (has_ended(ref) && !complain(ref, self, BW_HAS_ENDED)) return NULL;
    return ref->number ? bw_load_number(ref->number, ref->address)
                       : Py_XNewRef(ref->value ? ref->value : Py_None);
}

bool bw_fill(PyObject *self, PyObject *value) {
    bw_ref *ref = (bw_ref *)self;
    if (!value) return false;
    ref->number = NULL;
    Py_XSETREF(ref->value, value);
    return true;
}

static bool assign(bw_ref *ref, PyObject *value) {
    if (!ref->number) return bw_fill((PyObject *)ref, Py_NewRef(value));
    const bw_param *number = ref->number;
    bw_arg arg = {0};
    bw_verdict verdict = bw_convert_value(number, value, BW_CONVERTING, &arg);
    Py_XDECREF(arg.temporary);
    if (verdict == BW_RAISED) return false;
    if (has_ended(ref)) return complain(ref, (PyObject *)ref, BW_HAS_ENDED);
    if (ref->node && !(number->flags & BW_MUTABLE)) return complain(ref, value, BW_IS_CONST);
    if (verdict && ref->fixed) return complain(ref, value, verdict);
    if (verdict || number != ref->number) return bw_fill((PyObject *)ref, Py_NewRef(value));
    bw_store_number(number, &arg, ref->address);
    return true;
}

static bool holds_same(const bw_ref *ref, const bw_param *param) {
    const bw_param *own = ref->number;
    return own && own->kind == param->kind && own->bits == param->bits && own->type == param->type;
}

bw_verdict bw_convert_cell(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    if (Py_TYPE(o) != bw_ref_type) return BW_WRONG_TYPE;
    bw_ref *ref = (bw_ref *)o;
    if (has_ended(ref)) return BW_HAS_ENDED;
    if (ref->node && !(ref->number->flags & BW_MUTABLE)) return BW_IS_CONST;
    if (ref->fixed && !holds_same(ref, param)) return BW_CELL_IN_USE;
    PyObject *value = bw_ref_value(o);
    if (!value) return BW_RAISED;
    arg->ref = o;
    arg->object = value == Py_None ? NULL : value;
    bw_verdict verdict = arg->object ? bw_convert_value(param, value, leniency, arg) : BW_OK;
    if (verdict == BW_HAS_ENDED) {
        /* A cell that is used again in a loop still has the last object, which is finished with. */
        arg->object = NULL;
        verdict = BW_OK;
    }
    if (!verdict && arg->object && param->kind == BW_C_STRING && param->flags & BW_MUTABLE) {
        Py_XSETREF(arg->temporary,
                   PyByteArray_FromStringAndSize(arg->p, (Py_ssize_t)arg->size + 1));
        if (arg->temporary) arg->p = PyByteArray_AS_STRING(arg->temporary);
        if (!arg->temporary) verdict = BW_RAISED;
    }
    if (arg->temporary) {
        if (arg->object == value) arg->object = arg->temporary;
        Py_DECREF(value);
    } else {
        arg->temporary = value;
    }
    return verdict;
}

void bw_bind_cell(const bw_param *param, bw_arg *arg) {
    bw_ref *ref = (bw_ref *)arg->ref;
    if (!bw_is_number(param)) return;
    if (ref && !ref->fixed) {
        ref->number = param;
        ref->address = &ref->storage;
        ref->storage.words[0] = 0;
        Py_CLEAR(ref->value);
    }
    if (ref) bw_store_number(param, arg, ref->address);
    arg->p = ref ? ref->address : NULL;
}

bool bw_has_overflowed(const bw_param *param, PyObject *self) {
    return self && bw_is_number(param) &&
           bw_overflowed(&((bw_ref *)self)->storage, param->bits / 8);
}

bw_node *bw_host_node(void *address, PyObject *owner) {
    bw_identity identity = {address, BW_HOST_VALUE, BW_HOST_VALUE};
    bw_node *node = bw_find(identity);
    return node ? node : bw_own(identity, Py_NewRef(owner), bw_drop_reference);
}

bw_node *bw_ref_node(PyObject *self) { return ((bw_ref *)self)->node; }

bw_node *bw_keep_cell(PyObject *self) {
    bw_ref *ref = (bw_ref *)self;
    ref->fixed = true;
    if (!ref->node) return bw_host_node(ref->address, self);
    bw_hold(ref->node);
    return ref->node;
}

PyObject *bw_live_cell(const bw_param *number, void *address, bw_node *node) {
    bw_ref *ref = (bw_ref *)bw_ref_type->tp_alloc(bw_ref_type, 0);
    if (!ref) {
        bw_release(node, NULL, NULL);
        return NULL;
    }
    ref->number = number;
    ref->address = address;
    ref->node = node;
    ref->fixed = true;
    return (PyObject *)ref;
}

PyObject *bw_cell_result(const bw_param *number, const void *address, PyObject *source) {
    if (!address) Py_RETURN_NONE;
    void *at = (void *)address;
    /* It may be a cell of the host's own, coming back. */
    bw_node *node = bw_find((bw_identity){at, BW_HOST_VALUE, BW_HOST_VALUE});
    if (!node)
        node = bw_borrow((bw_identity){at, BW_NUMBER, BW_NUMBER}, bw_track(source), BW_CHILD, 0);
    return bw_live_cell(number, at, node);
}

static PyObject *ref_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"value", NULL};
    PyObject *value = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O:Ref", names, &value)) return NULL;
    bw_ref *ref = (bw_ref *)type->tp_alloc(type, 0);
    if (ref) ref->value = Py_NewRef(value);
    return (PyObject *)ref;
}

static int ref_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((bw_ref *)self)->value);
    Py_VISIT(Py_TYPE(self));
    return 0;
}

static int ref_clear(PyObject *self) {
    Py_CLEAR(((bw_ref *)self)->value);
    return 0;
}

static void ref_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_TRASHCAN_BEGIN(self, ref_dealloc) ref_clear(self);
    if (((bw_ref *)self)->node) bw_release(((bw_ref *)self)->node, NULL, NULL);
    bw_ref_type->tp_free(self);
    Py_DECREF(bw_ref_type);
    Py_TRASHCAN_END
}

static PyObject *ref_repr(PyObject *self) {
    if (has_ended((bw_ref *)self)) return PyUnicode_FromString("<closed Ref>");
    PyObject *value = bw_ref_value(self);
    PyObject *text = value ? PyUnicode_FromFormat("Ref(%R)", value) : NULL;
    Py_XDECREF(value);
    return text;
}

static PyObject *get_value(PyObject *self, void *Py_UNUSED(closure)) { return bw_ref_value(self); }

static int set_value(PyObject *self, PyObject *value, void *Py_UNUSED(closure)) {
    if (!value) PyErr_SetString(PyExc_AttributeError, "Ref.value can't be deleted");
    return value && assign((bw_ref *)self, value) ? 0 : -1;
}

static PyGetSetDef ref_getset[] = {
    {"value", get_value, set_value, "What the cell holds now.", NULL}, {0}};
static PyMethodDef ref_methods[] = {
    {"__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS, NULL}, {0}};

static PyType_Slot ref_slots[] = {
    {Py_tp_doc,
     "Ref(value=None)\n--\n\nA cell that the library reads and writes through a pointer."},
    {Py_tp_getset, ref_getset},
    {Py_tp_methods, ref_methods},
    BW_SLOT(Py_tp_new, ref_new),
    BW_SLOT(Py_tp_dealloc, ref_dealloc),
    BW_SLOT(Py_tp_traverse, ref_traverse),
    BW_SLOT(Py_tp_clear, ref_clear),
    BW_SLOT(Py_tp_repr, ref_repr),
    {0},
};

PyType_Spec bw_ref_spec = {"Ref", sizeof(bw_ref), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
                           ref_slots};
