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

static int object_init(PyObject *self, PyObject *args, PyObject *keywords) {
    bw_object *wrapper = (bw_object *)self;
    PyObject *constructor = NULL, *made = NULL;
    if (!wrapper->address) constructor = PyCFunction_New(&wrapper->cls->constructor->method, NULL);
    if (constructor) made = PyObject_Call(constructor, args, keywords);
    if (wrapper->address && !PyErr_Occurred()) {
        PyErr_Format(PyExc_TypeError, "this %s is already initialised", wrapper->cls->name);
    } else if (made) {
        bw_hold(wrapper->node = bw_track(made));
        wrapper->node->wrapper = wrapper;
        wrapper->address = ((bw_object *)made)->address;
        wrapper->flags = BW_OWNER;
    }
    Py_XDECREF(constructor);
    Py_XDECREF(made);
    return PyErr_Occurred() ? -1 : 0;
}

/* An override that C++ never calls would be a silent wrong result. */
static PyObject *refuse_overrides(PyObject *type, PyObject *args, PyObject *keywords) {
    PyObject *name;
    for (Py_ssize_t at = 0; PyDict_Next(((PyTypeObject *)type)->tp_dict, &at, &name, NULL);) {
        const bw_class *cls = class_of((PyTypeObject *)type);
        PyObject *spaced = cls && cls->virtuals ? PyUnicode_FromFormat(" %S ", name) : NULL;
        const char *text = spaced ? PyUnicode_AsUTF8(spaced) : NULL;
        if (text && strstr(cls->virtuals, text)) {
            PyErr_Format(PyExc_TypeError,
                         "%s.%S is virtual, and C++ would not call an override of it", cls->name,
                         name);
        }
        Py_XDECREF(spaced);
        if (PyErr_Occurred()) return NULL;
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
    {"__init_subclass__", (PyCFunction)(void (*)(void))refuse_overrides,
     METH_VARARGS | METH_KEYWORDS | METH_CLASS, NULL},
    {0},
};

static PyMemberDef object_members[] = {
    {"__weaklistoffset__", T_PYSSIZET, offsetof(bw_object, weak_references), READONLY, NULL},
    {0},
};

static PyType_Slot object_slots[] = {
    {Py_tp_doc, "A native object."},
    {Py_tp_methods, object_methods},
    {Py_tp_members, object_members},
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

bool bw_make_class(bw_class *cls) {
    const bw_type *native = &bw_types[cls->number];
    const bw_class *base = native->bases ? bw_module.classes[native->bases->to] : NULL;
    if (native->layout) {
        bw_layout layout = native->layout();
        cls->size = layout.size;
        if (native->anywhere && layout.align <= BW_ALIGNMENT)
            cls->inline_size = layout.size ? layout.size : 1;
    }
    PyType_Slot slots[4] = {BW_SLOT(Py_tp_dealloc, bw_dealloc)}, *slot = slots + 1;
    if (cls->doc) *slot++ = (PyType_Slot){Py_tp_doc, (void *)cls->doc};
    if (cls->constructor) *slot++ = (PyType_Slot)BW_SLOT(Py_tp_init, object_init);
    PyType_Spec spec = {cls->name, 0, 0, bw_object_spec.flags, slots};
    cls->type = bw_make_type(&spec, cls->module, base ? base->type : bw_object_type);
    if (!cls->type || (!numbers && !(numbers = PyDict_New()))) return false;
    if (cls->constructor)
        cls->type->tp_vectorcall = (vectorcallfunc)(void (*)(void))cls->constructor->method.ml_meth;
    PyObject *number = PyLong_FromLong(cls->number);
    bool listed = number && PyDict_SetItem(numbers, (PyObject *)cls->type, number) == 0;
    Py_XDECREF(number);
    cls->shown = listed && cls->exception ? make_exception(cls, base) : (PyObject *)cls->type;
    return listed && cls->shown;
}
