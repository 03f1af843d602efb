/* Native values to Python ones. */
#include "bw_python_core.h"

PyObject *bw_small_ints[BW_SMALL_INTS];

/* Up to this size, looking at every byte twice costs less than starting the decoder. */
enum { SHORT_TEXT = 32 };

static bool is_ascii(const unsigned char *bytes, size_t size) {
    uint64_t seen = 0, word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        seen |= word;
    }
    while (size--) seen |= bytes[size];
    return !(seen & 0x8080808080808080u);
}

PyObject *bw_decode(const void *data, size_t size) {
    if (size > 1 && size <= SHORT_TEXT && is_ascii(data, size)) {
        PyObject *text = PyUnicode_New((Py_ssize_t)size, 127);
        if (text) memcpy((PyASCIIObject *)text + 1, data, size);
        return text;
    }
    return PyUnicode_DecodeUTF8(data, (Py_ssize_t)size, "surrogateescape");
}

PyObject *bw_char_result(char value) { return bw_decode(&value, 1); }

PyObject *bw_address_result(const void *address) {
    return address ? PyLong_FromVoidPtr((void *)address) : Py_NewRef(Py_None);
}

PyObject *bw_c_string_result(const char *text, size_t size, bool stops_at_nul, bool as_bytes) {
    if (!text) Py_RETURN_NONE;
    size = bw_text_size(text, size, stops_at_nul);
    return as_bytes ? PyBytes_FromStringAndSize(text, (Py_ssize_t)size) : bw_decode(text, size);
}

PyObject *bw_text_result(bw_slice *text) {
    PyObject *result = text->data ? bw_decode(text->data, text->size) : Py_NewRef(Py_None);
    bw_slice_release(text);
    return result;
}

PyObject *bw_enum_result(bw_enum *type, uint64_t value) {
    if (value < BW_CACHED_ENUMERATORS && type->small[value]) return Py_NewRef(type->small[value]);
    PyObject *number =
        type->is_signed ? PyLong_FromLongLong((int64_t)value) : PyLong_FromUnsignedLongLong(value);
    if (!number) return NULL;
    PyObject *member = Py_XNewRef(PyDict_GetItem(type->by_value, number));
    if (!member) member = PyObject_CallMethod(type->shown, "_missing_", "O", number);
    if (member && value < BW_CACHED_ENUMERATORS) type->small[value] = Py_NewRef(member);
    Py_DECREF(number);
    return member;
}

PyObject *bw_load_number(const bw_param *param, const void *address) {
    bw_number bytes;
    memcpy(&bytes, address, param->bits / 8);
    uint64_t value = param->bits == 8    ? bytes.u8
                     : param->bits == 16 ? bytes.u16
                     : param->bits == 32 ? bytes.u32
                                         : bytes.u64;
    uint64_t sign = (uint64_t)1 << (param->bits - 1), extended = (value ^ sign) - sign;
    switch (param->kind) {
    case BW_BOOL: return PyBool_FromLong(value != 0);
    case BW_CHAR: return bw_char_result((char)value);
    case BW_SIGNED: return PyLong_FromLongLong((int64_t)extended);
    case BW_FLOAT: return PyFloat_FromDouble(param->bits == 32 ? bytes.f : bytes.d);
    case BW_ENUM:
        return bw_enum_result(param->type, ((bw_enum *)param->type)->is_signed ? extended : value);
    default: return PyLong_FromUnsignedLongLong(value);
    }
}

PyObject *bw_copy_of(bw_class *cls, const void *address) {
    return cls->copy->overloads[0]->invoke(&(bw_arg){.p = (void *)address}, 1);
}

static PyObject *element_at(const bw_param *element, const char *elements, size_t index) {
    if (bw_is_number(element))
        return bw_load_number(element, elements + index * (element->bits / 8));
    bw_class *cls = element->type;
    return bw_copy_of(cls, elements + index * cls->size);
}

PyObject *bw_slice_result(bw_slice *slice, const bw_param *element) {
    PyObject *result;
    if (!slice->data) {
        result = Py_NewRef(Py_None);
    } else if (element->kind == BW_BYTES) {
        result = PyBytes_FromStringAndSize(slice->data, (Py_ssize_t)slice->size);
    } else {
        result = PyList_New((Py_ssize_t)slice->size);
        for (size_t i = 0; result && i < slice->size; i++) {
            PyObject *item = element_at(element, slice->data, i);
            PyList_SET_ITEM(result, (Py_ssize_t)i, item);
            if (!item) Py_CLEAR(result);
        }
    }
    bw_slice_release(slice);
    return result;
}

PyObject *bw_constant_value(const bw_constant *constant, bw_enum *of_enum) {
    if (of_enum) return bw_enum_result(of_enum, constant->u);
    if (constant->kind == BW_STRING) return bw_decode(constant->text, constant->size);
    return bw_load_number(&(bw_param){.kind = constant->kind, .bits = 64}, &constant->u);
}
