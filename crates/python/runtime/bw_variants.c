/* Enums with data: a class for each case in Python, and a tagged union across the ABI. */
#include "bw_python_core.h"

/* Whatever the union points into goes in `pinned`. */
static bw_verdict pack(const bw_variant *type, PyObject *o, char *to, PyObject *pinned);

static bw_verdict pack_field(const bw_field *field, PyObject *value, char *to, PyObject *pinned) {
    const bw_param *param = &field->param;
    if (param->kind == BW_VARIANT) return pack(param->type, value, to, pinned);
    bw_arg arg = {0};
    bw_verdict verdict = bw_convert(param, value, BW_CONVERTING, &arg);
    if (arg.temporary && PyList_Append(pinned, arg.temporary) < 0) verdict = BW_RAISED;
    Py_XDECREF(arg.temporary);
    if (verdict) return verdict;
    if (bw_is_number(param)) {
        bw_store_number(param, &arg, to);
    } else if (param->kind == BW_STRING) {
        *(bw_slice *)(void *)to = (bw_slice){.data = arg.p, .size = arg.size};
    } else {
        /* A copy that nothing else refers to can't be closed before the call. */
        PyObject *copy = bw_enter(((bw_class *)param->type)->copy, NULL, &value, 1);
        if (!copy || PyList_Append(pinned, copy) < 0) verdict = BW_RAISED;
        if (!verdict) *(void **)(void *)to = ((bw_object *)copy)->address;
        Py_XDECREF(copy);
    }
    return verdict;
}

static bw_verdict pack(const bw_variant *type, PyObject *o, char *to, PyObject *pinned) {
    const bw_case *found = type->cases;
    while (found->name && !PyObject_TypeCheck(o, (PyTypeObject *)found->type)) found++;
    if (!found->name) return BW_WRONG_TYPE;
    *(uint32_t *)(void *)to = (uint32_t)(found - type->cases);
    for (const bw_field *field = found->fields; field && field < found->fields + found->count;
         field++) {
        PyObject *value = PyObject_GetAttrString(o, field->param.name);
        bw_verdict verdict = !value || PyList_Append(pinned, value) < 0
                                 ? BW_RAISED
                                 : pack_field(field, value, to + field->offset, pinned);
        if (verdict && verdict != BW_RAISED) {
            PyObject *what = PyUnicode_FromFormat("%s.%s field '%s'", type->name, found->name,
                                                  field->param.name);
            if (what) bw_complain(what, &field->param, value, verdict);
            Py_XDECREF(what);
        }
        Py_XDECREF(value);
        if (verdict) return BW_RAISED;
    }
    return BW_OK;
}

bw_verdict bw_convert_variant(const bw_param *param, PyObject *o, bw_arg *arg) {
    const bw_variant *type = param->type;
    PyObject *memory = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)type->size);
    if (!(arg->temporary = Py_BuildValue("[N]", memory))) return BW_RAISED;
    arg->p = memset(PyByteArray_AS_STRING(memory), 0, type->size);
    return pack(type, o, arg->p, arg->temporary);
}

static PyObject *unpack_field(const bw_param *param, void *from) {
    if (param->kind == BW_VARIANT) return bw_variant_result(param->type, from);
    if (param->kind == BW_STRING) return bw_text_result(from);
    if (param->kind == BW_OBJECT) return bw_owned(param->type, *(void **)from, false);
    return bw_load_number(param, from);
}

PyObject *bw_variant_result(bw_variant *type, void *value) {
    const bw_case *found = &type->cases[*(uint32_t *)value];
    PyObject *fields = PyTuple_New(found->count);
    for (int i = 0; fields && i < found->count; i++) {
        PyObject *field =
            unpack_field(&found->fields[i].param, (char *)value + found->fields[i].offset);
        PyTuple_SET_ITEM(fields, i, field);
        if (!field) Py_CLEAR(fields);
    }
    PyObject *result = fields ? PyObject_Call(found->type, fields, NULL) : NULL;
    Py_XDECREF(fields);
    return result;
}
