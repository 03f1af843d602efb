/* The base of every bound class, and the making of each. */
#include "bw_python_core.h"

#include <structmember.h>

PyTypeObject *bw_object_type;

/* From each bound type to its class number. */
static PyObject *numbers;

/* The nearest bound class of a type. */
static bw_class *class_of(PyTypeObject *type) {
    for (Py_ssize_t i = 0; numbers && i < PyTuple_GET_SIZE(type->tp_mro); i++) {
        PyObject *number = PyDict_GetItem(numbers, PyTuple_GET_ITEM(type->tp_mro, i));
        if (number) return bw_module.classes[PyLong_AsLong(number)];
    }
    return NULL;
}

/* A bound type's own calls go straight to its constructor. These two serve Python's subclasses. */
static PyObject *object_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                            PyObject *Py_UNUSED(keywords)) {
    bw_class *cls = class_of(type);
    if (!cls || !cls->constructor) {
        return PyErr_Format(PyExc_TypeError, "%s has no constructor; the library makes these",
                            type->tp_name);
    }
    bw_object *wrapper = (bw_object *)type->tp_alloc(type, 0);
    if (!wrapper) return NULL;
    wrapper->cls = cls;
    wrapper->hash = -1;
    wrapper->flags = BW_ENDED;
    return (PyObject *)wrapper;
}

/* A wrapper has one native object. */
static PyObject *check_bases(PyObject *type, PyObject *args, PyObject *keywords) {
    const bw_class *cls = class_of((PyTypeObject *)type);
    PyObject *bases = ((PyTypeObject *)type)->tp_mro;
    for (Py_ssize_t i = 0; cls && i < PyTuple_GET_SIZE(bases); i++) {
        PyTypeObject *base = (PyTypeObject *)PyTuple_GET_ITEM(bases, i);
        if (PyDict_GetItem(numbers, (PyObject *)base) && !PyType_IsSubtype(cls->type, base)) {
            return PyErr_Format(PyExc_TypeError, "a class can't derive from both %s and %s",
                                cls->type->tp_name, base->tp_name);
        }
    }
    PyObject *next = PyObject_CallFunction((PyObject *)&PySuper_Type, "OO", bw_object_type, type);
    PyObject *hook = next ? PyObject_GetAttrString(next, "__init_subclass__") : NULL;
    PyObject *result = hook ? PyObject_Call(hook, args, keywords) : NULL;
    Py_XDECREF(next);
    Py_XDECREF(hook);
    return result;
}

static bool set_field(bw_class *cls, PyObject *made, bw_property *field, PyObject *value) {
    if (field) return bw_set(made, value, field) == 0;
    PyErr_Format(PyExc_TypeError, "%s() got too many arguments; it takes %s", cls->name,
                 cls->constructor->signatures);
    return false;
}

PyObject *bw_aggregate(bw_class *cls, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    PyObject *made = cls->constructor->overloads[0]->invoke(NULL, 0);
    for (Py_ssize_t i = 0; made && i < count; i++) {
        if (!set_field(cls, made, cls->fields[i], args[i])) Py_CLEAR(made);
    }
    for (Py_ssize_t i = 0; made && keywords && i < PyTuple_GET_SIZE(keywords); i++) {
        PyObject *keyword = PyTuple_GET_ITEM(keywords, i);
        const char *name = PyUnicode_AsUTF8(keyword);
        bw_property *const *field = cls->fields;
        while (name && *field && strcmp((*field)->definition.name, name)) field++;
        if (name && (!*field || field < cls->fields + count)) {
            const char *problem = *field ? "multiple values for" : "an unexpected keyword";
            PyErr_Format(PyExc_TypeError, "%s() got %s argument %R", cls->name, problem, keyword);
        }
        if (PyErr_Occurred() || !set_field(cls, made, *field, args[count + i])) Py_CLEAR(made);
    }
    return made;
}

PyObject *bw_constructed(PyObject *made, const char *creator) {
    if (made != Py_None) return made;
    Py_DECREF(made);
    return PyErr_Format(PyExc_RuntimeError, "%s returned null", creator);
}

static PyObject *object_close(PyObject *self, PyObject *Py_UNUSED(args)) {
    bw_end((bw_object *)self);
    Py_RETURN_NONE;
}

static PyObject *object_enter(PyObject *self, PyObject *Py_UNUSED(args)) {
    if (bw_is_live((bw_object *)self)) return Py_NewRef(self);
    return PyErr_Format(PyExc_ValueError, "this %s is closed", ((bw_object *)self)->cls->name);
}

/* A deep copy is the same, since a copy constructor copies all that its object owns. */
static PyObject *object_copy(PyObject *self, PyObject *Py_UNUSED(memo)) {
    const bw_class *cls = ((bw_object *)self)->cls;
    if (cls->copy && Py_TYPE(self) == cls->type) return bw_enter(cls->copy, NULL, &self, 1);
    return PyErr_Format(PyExc_TypeError, "a %s can't be copied", Py_TYPE(self)->tp_name);
}

/* Raises unless it may be used. */
static bool check_live(PyObject *o, const char *what) {
    const bw_param any = {.kind = BW_ADDRESS};
    if (bw_is_live((bw_object *)o)) return true;
    PyObject *subject = PyUnicode_FromString(what);
    if (subject) bw_complain(subject, &any, o, BW_HAS_ENDED);
    Py_XDECREF(subject);
    return false;
}

static PyObject *object_address(PyObject *self, void *Py_UNUSED(closure)) {
    if (!check_live(self, "native_address: the object")) return NULL;
    /* With a node, it is the same object when the address comes back. */
    bw_track(self);
    return PyLong_FromVoidPtr(((bw_object *)self)->address);
}

static bw_class *bound_class(PyObject *type) {
    bw_class *cls = class_of((PyTypeObject *)type);
    if (!cls) PyErr_SetString(PyExc_TypeError, "this needs one of the library's classes");
    return cls;
}

/* Takes an object, and gives None instead unless it is of a type. */
static PyObject *only_of(PyObject *type, PyObject *o) {
    if (o && !PyObject_TypeCheck(o, (PyTypeObject *)type)) Py_SETREF(o, Py_NewRef(Py_None));
    return o;
}

static PyObject *object_cast(PyObject *type, PyObject *o) {
    bw_class *cls = bound_class(type);
    if (!cls) return NULL;
    if (!PyObject_TypeCheck(o, bw_object_type)) Py_RETURN_NONE;
    if (!check_live(o, "cast() argument")) return NULL;
    if (PyObject_TypeCheck(o, (PyTypeObject *)type)) return Py_NewRef(o);
    const bw_object *wrapper = (bw_object *)o;
    void *address = bw_cast_to(wrapper->address, wrapper->cls->number, cls->number);
    if (!address) Py_RETURN_NONE;
    bw_hold(bw_track(o));
    uint8_t flags = wrapper->flags & (BW_CONST | BW_OWNER);
    return only_of(type, bw_wrap(wrapper->node, cls->number, address, flags));
}

static PyObject *object_from_address(PyObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"address", "owned", NULL};
    PyObject *number;
    int is_owned = false;
    bw_class *cls = bound_class(type);
    if (!cls || !PyArg_ParseTupleAndKeywords(args, keywords, "O!|$p:unsafe_from_address", names,
                                             &PyLong_Type, &number, &is_owned)) {
        return NULL;
    }
    void *address = PyLong_AsVoidPtr(number);
    if (!address)
        return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ValueError, "the address is null");
    if (!is_owned) return bw_borrowed(cls, address, false, NULL, BW_CHILD, 0);
    if (!bw_can_own(address, cls->number)) {
        return PyErr_Format(PyExc_ValueError, "this %s has an owner, or can't be destroyed",
                            cls->name);
    }
    return bw_owned(cls, address, false);
}

static bw_identity identity_of(const bw_object *wrapper) {
    return bw_identify(wrapper->address, wrapper->cls->number);
}

static PyObject *object_compare(PyObject *self, PyObject *other, int op) {
    if ((op != Py_EQ && op != Py_NE) || !PyObject_TypeCheck(other, bw_object_type)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    const bw_object *a = (bw_object *)self, *b = (bw_object *)other;
    bool same = a == b;
    if (!same && bw_is_live(a) && bw_is_live(b)) {
        bw_identity x = identity_of(a), y = identity_of(b);
        same = x.address == y.address && x.family == y.family;
    }
    return PyBool_FromLong(same == (op == Py_EQ));
}

/* Remembered, since a closed object can't be cast and must still be found in a set. */
static Py_hash_t object_hash(PyObject *self) {
    bw_object *wrapper = (bw_object *)self;
    if (wrapper->hash == -1) {
        uintptr_t address = (uintptr_t)(bw_is_live(wrapper) ? identity_of(wrapper).address : self);
        wrapper->hash = (Py_hash_t)((address >> 4 ^ address) >> 1);
    }
    return wrapper->hash;
}

static PyObject *object_repr(PyObject *self) {
    const bw_object *wrapper = (bw_object *)self;
    const char *name = Py_TYPE(self)->tp_name;
    if (!bw_is_live(wrapper)) return PyUnicode_FromFormat("<closed %s>", name);
    if (wrapper->cls->plain) return PyObject_CallMethod(bw_support, "describe", "O", self);
    return PyUnicode_FromFormat("<%s%s at %p>", wrapper->flags & BW_CONST ? "const " : "", name,
                                wrapper->address);
}

#define CLOSE                                                                                      \
    {"close", object_close, METH_NOARGS,                                                           \
     "close($self, /)\n--\n\n"                                                                     \
     "Destroys the object if Python owns it, and otherwise lets go of it."}

PyMethodDef bw_close_method = CLOSE;

static PyMethodDef object_methods[] = {
    CLOSE,
    {"__enter__", object_enter, METH_NOARGS, NULL},
    {"__exit__", object_close, METH_VARARGS, NULL},
    {"__copy__", object_copy, METH_NOARGS, NULL},
    {"__deepcopy__", object_copy, METH_O, NULL},
    {"__init_subclass__", (PyCFunction)(void (*)(void))check_bases,
     METH_VARARGS | METH_KEYWORDS | METH_CLASS, NULL},
    {"cast", object_cast, METH_O | METH_CLASS,
     "cast($cls, native, /)\n--\n\nThe same object as this class, or None if it is not one."},
    {"unsafe_from_address", (PyCFunction)(void (*)(void))object_from_address,
     METH_VARARGS | METH_KEYWORDS | METH_CLASS,
     "unsafe_from_address($cls, address, *, owned=False)\n--\n\n"
     "The object at an address, which nothing can check. Python destroys one that is `owned`."},
    {0},
};

static PyGetSetDef object_properties[] = {
    {"native_address", object_address, NULL, "Where the object is, as its own class.", NULL}, {0}};

static PyMemberDef object_members[] = {
    {"__weaklistoffset__", T_PYSSIZET, offsetof(bw_object, weak_references), READONLY, NULL},
    {0},
};

static PyType_Slot object_slots[] = {
    {Py_tp_doc, "A native object."},
    {Py_tp_methods, object_methods},
    {Py_tp_members, object_members},
    {Py_tp_getset, object_properties},
    BW_SLOT(Py_tp_traverse, bw_traverse),
    BW_SLOT(Py_tp_new, object_new),
    BW_SLOT(Py_tp_dealloc, bw_dealloc),
    BW_SLOT(Py_tp_richcompare, object_compare),
    BW_SLOT(Py_tp_hash, object_hash),
    BW_SLOT(Py_tp_repr, object_repr),
    {0},
};

PyType_Spec bw_object_spec = {"Object", sizeof(bw_object), 0,
                              Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, object_slots};

static PyObject *make_exception(const bw_class *cls, const bw_class *base) {
    int kind = cls->exception - 1;
    PyObject *builtin = kind == BW_ERROR_OTHER ? PyExc_Exception : bw_builtin_error(kind);
    return PyObject_CallMethod(bw_support, "exception", "sszOO", cls->module, cls->name, cls->doc,
                               base && base->exception ? base->shown : builtin, builtin);
}

static PyObject *bases_of(const bw_class *cls, const bw_class *first) {
    if (!cls->ancestors) return Py_NewRef((PyObject *)(first ? first->type : bw_object_type));
    Py_ssize_t count = 0;
    while (cls->ancestors[count]) count++;
    PyObject *bases = PyTuple_New(count);
    for (Py_ssize_t i = 0; bases && i < count; i++) {
        PyTuple_SET_ITEM(bases, i, Py_NewRef((PyObject *)cls->ancestors[i]->type));
    }
    return bases;
}

bool bw_make_class(bw_class *cls) {
    const bw_type *native = &bw_types[cls->number];
    const bw_class *base = native->bases ? bw_module.classes[native->bases->to] : NULL;
    if (native->layout) {
        bw_layout layout = native->layout();
        cls->size = layout.size;
        if (native->anywhere && !cls->is_traced && layout.align <= BW_ALIGNMENT)
            cls->inline_size = layout.size ? layout.size : 1;
    }
    PyType_Slot slots[5] = {BW_SLOT(Py_tp_dealloc, bw_dealloc),
                            BW_SLOT(Py_tp_traverse, bw_traverse)};
    PyType_Slot *slot = slots + 2;
    if (cls->doc) *slot++ = (PyType_Slot){Py_tp_doc, (void *)cls->doc};
    if (cls->constructor) *slot++ = (PyType_Slot)BW_SLOT(Py_tp_init, bw_initialise);
    PyType_Spec spec = {cls->name, 0, 0, bw_object_spec.flags, slots};
    if (cls->is_final) spec.flags &= ~(unsigned)Py_TPFLAGS_BASETYPE;
    if (cls->is_traced) spec.flags |= Py_TPFLAGS_HAVE_GC;
    PyObject *bases = bases_of(cls, base);
    cls->type = bases ? bw_make_type(&spec, cls->module, bases) : NULL;
    Py_XDECREF(bases);
    if (!cls->type || (!numbers && !(numbers = PyDict_New()))) return false;
    if (cls->constructor)
        cls->type->tp_vectorcall = (vectorcallfunc)(void (*)(void))cls->constructor->method.ml_meth;
    PyObject *number = PyLong_FromLong(cls->number);
    bool listed = number && PyDict_SetItem(numbers, (PyObject *)cls->type, number) == 0;
    Py_XDECREF(number);
    cls->shown = listed && cls->exception ? make_exception(cls, base) : (PyObject *)cls->type;
    return listed && cls->shown;
}
