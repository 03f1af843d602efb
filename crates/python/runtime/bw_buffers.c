/* Buffers: the caller's own memory where its layout is right, and otherwise a copy of a sequence.
 */
#include "bw_python_core.h"

/* Enough for any plain struct, vector types too. */
enum { COPY_ALIGNMENT = 64 };

static size_t element_size(const bw_param *param) {
    return param->kind == BW_OBJECT ? ((bw_class *)param->type)->size : param->bits / 8u;
}

static bool has_layout(const bw_param *param, const Py_buffer *view) {
    const char *format = view->format + (*view->format == '@' || *view->format == '=');
    const char *codes = param->kind == BW_SIGNED     ? "bhilqn"
                        : param->kind == BW_UNSIGNED ? "BHILQN"
                        : param->kind == BW_FLOAT    ? "fd"
                                                     : "?";
    if (*format == (PY_LITTLE_ENDIAN ? '<' : '>')) format++;
    return format[0] && !format[1] && strchr(codes, format[0]) &&
           (size_t)view->itemsize == element_size(param) &&
           (!view->len || (uintptr_t)view->buf % element_size(param) == 0);
}

/* A memoryview pins the memory, so that a bytearray can't be resized under the callee. */
static bw_verdict exported(const bw_param *param, PyObject *o, bw_arg *arg) {
    PyObject *pinned = PyMemoryView_FromObject(o);
    if (!pinned) return BW_RAISED;
    const Py_buffer *view = PyMemoryView_GET_BUFFER(pinned);
    bool is_bytes = !bw_is_number(param);
    if (!PyBuffer_IsContiguous(view, 'C') || (view->readonly && param->flags & BW_MUTABLE) ||
        !(is_bytes ? !strchr(view->format, 'O') : has_layout(param, view))) {
        Py_DECREF(pinned);
        return BW_WRONG_TYPE;
    }
    arg->temporary = pinned;
    arg->p = view->buf;
    arg->size = (size_t)view->len / (is_bytes ? 1 : element_size(param));
    return BW_OK;
}

static bw_verdict copy_element(const bw_param *param, PyObject *o, bw_leniency leniency, char *to) {
    bw_arg value = {.object = o};
    bw_verdict verdict = bw_convert_value(param, o, leniency, &value);
    if (!verdict && param->kind == BW_OBJECT) {
        memcpy(to, value.p, element_size(param));
    } else if (!verdict) {
        bw_store_number(param, &value, to);
    }
    Py_XDECREF(value.temporary);
    return verdict;
}

/* The temporary is a tuple of the copy and the items, which a conversion can't change under us. */
static bw_verdict copied(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    PyObject *items = PySequence_Tuple(o);
    if (!items) return BW_RAISED;
    size_t size = element_size(param);
    arg->size = (size_t)PyTuple_GET_SIZE(items);
    PyObject *copy =
        PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(arg->size * size + COPY_ALIGNMENT));
    if (!(arg->temporary = Py_BuildValue("NN", copy, items))) return BW_RAISED;
    char *to = PyBytes_AS_STRING(copy);
    arg->p = to += -(uintptr_t)to % COPY_ALIGNMENT;
    bool is_double = param->kind == BW_FLOAT && param->bits == 64;
    for (size_t i = 0; i < arg->size; i++, to += size) {
        PyObject *item = PyTuple_GET_ITEM(items, i);
        if (is_double && PyFloat_CheckExact(item)) {
            *(double *)(void *)to = PyFloat_AS_DOUBLE(item);
            continue;
        }
        bw_verdict verdict = copy_element(param, item, leniency, to);
        if (verdict) {
            arg->object = item;
            return verdict;
        }
    }
    return BW_OK;
}

bw_verdict bw_convert_buffer(const bw_param *param, PyObject *o, bw_leniency leniency,
                             bw_arg *arg) {
    bool mutable = param->flags & BW_MUTABLE;
    bool is_bytes = param->kind == BW_STRING || param->kind == BW_BYTES;
    if (is_bytes && !mutable &&
        (PyBytes_Check(o) || (param->kind == BW_STRING && PyUnicode_Check(o)))) {
        return bw_convert_value(param, o, leniency, arg);
    }
    if (param->kind == BW_OBJECT && PyObject_TypeCheck(o, bw_object_type)) {
        arg->size = 1;
        return bw_convert_value(param, o, BW_EXACT, arg);
    }
    if (param->kind != BW_OBJECT && PyObject_CheckBuffer(o)) {
        bw_verdict verdict = exported(param, o, arg);
        if (verdict != BW_WRONG_TYPE || leniency == BW_EXACT) return verdict;
    }
    /* Writes to a copy reach a list when the call returns, and never after that. */
    bool can_copy = mutable ? PyList_Check(o) && !(param->flags & BW_KEPT) : PySequence_Check(o);
    if (is_bytes || !can_copy || PyUnicode_Check(o) || PyBytes_Check(o)) return BW_WRONG_TYPE;
    return copied(param, o, leniency, arg);
}

bool bw_write_back(const bw_param *param, const bw_arg *arg) {
    if (!(param->flags & BW_MUTABLE) || !arg->object || !PyList_Check(arg->object)) return true;
    const char *from = arg->p;
    for (size_t i = 0; i < arg->size; i++, from += element_size(param)) {
        if (param->kind == BW_OBJECT) {
            bw_arg item = {.object = PyTuple_GET_ITEM(PyTuple_GET_ITEM(arg->temporary, 1), i)};
            if (!bw_resolve(param, &item)) memcpy(item.p, from, element_size(param));
            continue;
        }
        PyObject *value = bw_load_number(param, from);
        if (!value || PyList_SetItem(arg->object, (Py_ssize_t)i, value) < 0) return false;
    }
    return true;
}
