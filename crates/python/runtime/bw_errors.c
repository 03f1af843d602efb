/* Exceptions: for arguments that were refused, and for errors that the library reports. */
#include "bw_python_core.h"

static const char *kind_name(const bw_param *param) {
    switch ((enum bw_kind)param->kind) {
    case BW_BOOL: return "bool";
    case BW_CHAR: return "a str of one byte";
    case BW_SIGNED:
    case BW_UNSIGNED: return "int";
    case BW_FLOAT: return "float";
    case BW_ENUM: return ((bw_enum *)param->type)->name;
    case BW_ADDRESS: return "an address (int)";
    case BW_C_STRING:
    case BW_STRING: return "str or bytes";
    case BW_BYTES: return "a bytes-like object";
    case BW_OBJECT: return ((bw_class *)param->type)->name;
    case BW_VARIANT: return ((bw_variant *)param->type)->name;
    case BW_CALLBACK: return "callable";
    case BW_NULL: break;
    }
    return "None";
}

static void wrong_type(PyObject *what, const bw_param *param, PyObject *o) {
    const char *container = "", *kind = kind_name(param);
    bool mutable = param->flags & BW_MUTABLE;
    if (param->form == BW_CELL) {
        container = "a Ref of ";
    } else if (param->form == BW_BUFFER && (param->kind == BW_STRING || param->kind == BW_BYTES)) {
        if (mutable) kind = "a writable buffer, such as a bytearray";
    } else if (param->form == BW_BUFFER) {
        container = !mutable                 ? "a sequence of "
                    : param->flags & BW_KEPT ? "a writable buffer of "
                                             : "a list or a writable buffer of ";
    }
    bool or_none = param->flags & BW_NULLABLE && param->kind != BW_NULL;
    PyErr_Format(PyExc_TypeError, "%U must be %s%s%s, not %s", what, container, kind,
                 or_none ? " or None" : "", o == Py_None ? "None" : Py_TYPE(o)->tp_name);
}

static void out_of_range(PyObject *what, const bw_param *param) {
    bool is_signed =
        param->kind == BW_ENUM ? ((bw_enum *)param->type)->is_signed : param->kind == BW_SIGNED;
    if (param->kind == BW_FLOAT) {
        PyErr_Format(PyExc_OverflowError, "%U is too large for a %d-bit float", what, param->bits);
    } else if (param->kind == BW_ADDRESS) {
        PyErr_Format(PyExc_ValueError, "%U is not a valid address", what);
    } else {
        unsigned long long most = UINT64_MAX >> (64 - param->bits) >> is_signed;
        PyErr_Format(PyExc_OverflowError, "%U must be from %lld to %llu", what,
                     is_signed ? -(long long)most - 1 : 0, most);
    }
}

static void already_ended(PyObject *what, PyObject *o) {
    const bw_object *wrapper = PyObject_TypeCheck(o, bw_object_type) ? (bw_object *)o : NULL;
    const bw_node *node = bw_tracked(o);
    if (node && node->killer) {
        PyErr_Format(PyExc_ValueError, "%U was %s", what, node->killer);
    } else if (wrapper && !wrapper->address) {
        PyErr_Format(PyExc_ValueError, "%U was never initialised; call super().__init__()", what);
    } else {
        PyErr_Format(PyExc_ValueError, "%U is closed", what);
    }
}

void bw_complain(PyObject *what, const bw_param *param, PyObject *o, bw_verdict verdict) {
    PyObject *type = PyExc_ValueError;
    const char *problem = NULL;
    switch (verdict) {
    case BW_WRONG_TYPE: wrong_type(what, param, o); return;
    case BW_OUT_OF_RANGE: out_of_range(what, param); return;
    case BW_HAS_ENDED: already_ended(what, o); return;
    case BW_HAS_NUL: problem = "has a NUL in it, where C would take it to end"; break;
    case BW_TOO_SHORT: problem = "is shorter than the length that goes with it"; break;
    case BW_NOT_OWNED: problem = "is not the caller's to give away"; break;
    case BW_TOO_LONG:
        if (param->form == BW_VALUE) {
            PyErr_Format(type, "%U must have at most %u bytes", what, param->extent - 1);
            return;
        }
        type = PyExc_OverflowError;
        problem = "is too long for the type of its length";
        break;
    case BW_IS_CONST:
        type = PyExc_TypeError;
        problem = "is const";
        break;
    case BW_IS_PROTECTED:
        type = PyExc_TypeError;
        problem = "must be of a subclass, since the member is protected";
        break;
    case BW_CELL_IN_USE:
        type = PyExc_TypeError;
        problem = "is a Ref that the library already uses as another type";
        break;
    case BW_OK:
    case BW_RAISED: return;
    }
    PyErr_Format(type, "%U %s", what, problem);
}

PyObject *bw_builtin_error(int kind) {
    switch (kind) {
    case BW_ERROR_INVALID_ARGUMENT: return PyExc_ValueError;
    case BW_ERROR_OUT_OF_RANGE: return PyExc_IndexError;
    case BW_ERROR_OVERFLOW: return PyExc_OverflowError;
    case BW_ERROR_OUT_OF_MEMORY: return PyExc_MemoryError;
    case BW_ERROR_PURE: return PyExc_NotImplementedError;
    default: return PyExc_RuntimeError;
    }
}

/* The thrown object is borrowed from the error, which lives as long as the exception needs it. */
static PyObject *thrown_object(bw_class *cls, bw_error *error) {
    bw_node *owner = bw_own_error(error);
    PyObject *wrapper = bw_borrowed(cls, error->object, false, NULL, BW_CHILD, 0);
    if (wrapper) bw_attach(bw_track(wrapper), owner, BW_PART, 0);
    bw_release(owner, NULL, NULL);
    return wrapper;
}

void bw_raise_again(PyObject *exception) {
    PyErr_Restore(Py_NewRef(Py_TYPE(exception)), Py_NewRef(exception),
                  PyException_GetTraceback(exception));
}

PyObject *bw_raise(bw_error *error) {
    if (error->kind == BW_ERROR_HOST) {
        PyObject *exception = Py_NewRef((PyObject *)error->object);
        error->release(error);
        bw_raise_again(exception);
        Py_DECREF(exception);
        return NULL;
    }
    bw_class *cls = error->type < 0 ? NULL : bw_module.classes[error->type];
    PyObject *type = error->kind == BW_ERROR_PANIC
                         ? PyObject_GetAttrString(bw_support, "Panic")
                         : Py_NewRef(cls ? cls->shown : bw_builtin_error(error->kind));
    PyObject *message = bw_decode(error->message, error->size);
    PyObject *exception = type && message ? PyObject_CallOneArg(type, message) : NULL;
    if (exception && cls && error->object) {
        PyObject *native = thrown_object(cls, error);
        if (!native || PyObject_SetAttrString(exception, "_native", native) < 0)
            Py_CLEAR(exception);
        Py_XDECREF(native);
    } else {
        error->release(error);
    }
    if (exception) PyErr_SetObject(type, exception);
    Py_XDECREF(exception);
    Py_XDECREF(message);
    Py_XDECREF(type);
    return NULL;
}
