/* Fields and variables, and the live view of one that is an array. */
#include "bw_python_core.h"

typedef struct bw_array {
    PyObject_HEAD
        /* Null for a global. */
        PyObject *owner;
    const bw_property *property;
    /* What is left of the property's dimensions, and this view's place among those before. */
    const size_t *dimensions;
    size_t row;
} bw_array;

PyTypeObject *bw_array_type;

static PyObject *new_array(PyObject *owner, const bw_property *property, const size_t *dimensions,
                           size_t row) {
    bw_array *array = PyObject_New(bw_array, bw_array_type);
    if (!array) return NULL;
    array->owner = Py_XNewRef(owner);
    array->property = property;
    array->dimensions = dimensions;
    array->row = row;
    return (PyObject *)array;
}

static Py_ssize_t array_length(PyObject *self) {
    return (Py_ssize_t)((bw_array *)self)->dimensions[0];
}

static bool in_bounds(PyObject *self, Py_ssize_t index) {
    if (index >= 0 && index < array_length(self)) return true;
    PyErr_Format(PyExc_IndexError, "%s has only %zd elements",
                 ((bw_array *)self)->property->getter->name, array_length(self));
    return false;
}

static PyObject *array_item(PyObject *self, Py_ssize_t index) {
    const bw_array *array = (bw_array *)self;
    if (!in_bounds(self, index)) return NULL;
    size_t flat = array->row * array->dimensions[0] + (size_t)index;
    if (array->dimensions[1])
        return new_array(array->owner, array->property, array->dimensions + 1, flat);
    PyObject *number = PyLong_FromSize_t(flat);
    PyObject *item = number ? bw_enter(array->property->getter, array->owner, &number, 1) : NULL;
    Py_XDECREF(number);
    return item;
}

/* Appends each element of a nested sequence. Objects that are stored by value are copied, since
   they may be views of the very elements that are about to be overwritten. */
static bool flatten(const bw_property *property, const size_t *dimensions, PyObject *value,
                    PyObject *flat) {
    if (!*dimensions) {
        const bw_overload *setter = property->setter->overloads[0];
        bool by_value = setter->params[setter->count - 1].flags & BW_CONVERTIBLE &&
                        PyObject_TypeCheck(value, bw_object_type);
        PyObject *element =
            by_value ? PyObject_CallMethod(value, "__copy__", NULL) : Py_NewRef(value);
        bool added = element && PyList_Append(flat, element) == 0;
        Py_XDECREF(element);
        return added;
    }
    PyObject *items = PySequence_Check(value) ? PySequence_Tuple(value) : NULL;
    bool fits = items && (size_t)PyTuple_GET_SIZE(items) == *dimensions;
    if (!fits && !PyErr_Occurred()) {
        PyErr_Format(items ? PyExc_ValueError : PyExc_TypeError,
                     "%s needs a sequence of %zu elements", property->getter->name, *dimensions);
    }
    for (size_t i = 0; fits && i < *dimensions; i++) {
        fits = flatten(property, dimensions + 1, PyTuple_GET_ITEM(items, i), flat);
    }
    Py_XDECREF(items);
    return fits;
}

/* Writes one row, or with no dimensions left one element. Every element is checked before any is
   written, so that a refusal changes nothing. */
static int store(PyObject *owner, const bw_property *property, const size_t *dimensions, size_t row,
                 PyObject *value) {
    PyObject *flat = PyList_New(0);
    bool ok = flat && flatten(property, dimensions, value, flat);
    size_t count = ok ? (size_t)PyList_GET_SIZE(flat) : 0;
    for (size_t step = count > 1 ? 0 : count; ok && step < 2 * count; step++) {
        PyObject *args[] = {PyLong_FromSize_t(row * count + step % count),
                            PyList_GET_ITEM(flat, step % count)};
        PyObject *result =
            args[0] && step >= count ? bw_enter(property->setter, owner, args, 2) : NULL;
        ok = step >= count ? result != NULL
                           : args[0] && bw_accepts(property->setter, owner, args, 2);
        Py_XDECREF(result);
        Py_XDECREF(args[0]);
    }
    Py_XDECREF(flat);
    return ok ? 0 : -1;
}

static bool can_write(const bw_property *property, PyObject *value, PyObject *error) {
    if (value && property->setter) return true;
    PyErr_Format(error, "%s %s", property->getter->name,
                 value ? "is read-only" : "can't be deleted");
    return false;
}

static int array_assign(PyObject *self, Py_ssize_t index, PyObject *value) {
    const bw_array *array = (bw_array *)self;
    if (!can_write(array->property, value, PyExc_TypeError) || !in_bounds(self, index)) return -1;
    return store(array->owner, array->property, array->dimensions + 1,
                 array->row * array->dimensions[0] + (size_t)index, value);
}

static PyObject *array_subscript(PyObject *self, PyObject *key) {
    if (PySlice_Check(key)) {
        PyObject *all = PySequence_List(self);
        PyObject *some = all ? PyObject_GetItem(all, key) : NULL;
        Py_XDECREF(all);
        return some;
    }
    Py_ssize_t index = PyNumber_AsSsize_t(key, PyExc_IndexError);
    if (index == -1 && PyErr_Occurred()) return NULL;
    return array_item(self, index < 0 ? index + array_length(self) : index);
}

static PyObject *array_compare(PyObject *self, PyObject *other, int op) {
    if (!PyList_Check(other) && !PyTuple_Check(other) && Py_TYPE(other) != bw_array_type)
        Py_RETURN_NOTIMPLEMENTED;
    PyObject *left = PySequence_List(self), *right = left ? PySequence_List(other) : NULL;
    PyObject *result = right ? PyObject_RichCompare(left, right, op) : NULL;
    Py_XDECREF(left);
    Py_XDECREF(right);
    return result;
}

static PyObject *array_repr(PyObject *self) {
    PyObject *all = PySequence_List(self);
    PyObject *text = all ? PyObject_Repr(all) : NULL;
    Py_XDECREF(all);
    return text;
}

static void array_dealloc(PyObject *self) {
    Py_XDECREF(((bw_array *)self)->owner);
    PyObject_Free(self);
    Py_DECREF(bw_array_type);
}

static PyMethodDef array_methods[] = {
    {"__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS, NULL}, {0}};

static PyType_Slot array_slots[] = {
    {Py_tp_doc, "A live view of a native array."},
    {Py_tp_methods, array_methods},
    BW_SLOT(Py_tp_dealloc, array_dealloc),
    BW_SLOT(Py_tp_richcompare, array_compare),
    BW_SLOT(Py_tp_repr, array_repr),
    BW_SLOT(Py_tp_iter, PySeqIter_New),
    BW_SLOT(Py_sq_length, array_length),
    BW_SLOT(Py_sq_item, array_item),
    BW_SLOT(Py_sq_ass_item, array_assign),
    BW_SLOT(Py_mp_subscript, array_subscript),
    {0},
};

PyType_Spec bw_array_spec = {
    "Array", sizeof(bw_array), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_SEQUENCE, array_slots};

PyObject *bw_get(PyObject *self, void *closure) {
    const bw_property *property = closure;
    if (property->dimensions) return new_array(self, property, property->dimensions, 0);
    return bw_enter(property->getter, self, NULL, 0);
}

int bw_set(PyObject *self, PyObject *value, void *closure) {
    const bw_property *property = closure;
    if (!can_write(property, value, PyExc_AttributeError)) return -1;
    if (property->dimensions) return store(self, property, property->dimensions, 0, value);
    PyObject *result = bw_enter(property->setter, self, &value, 1);
    Py_XDECREF(result);
    return result ? 0 : -1;
}
