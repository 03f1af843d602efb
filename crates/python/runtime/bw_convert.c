/* Python values to native ones: numbers, text and objects. */
#include "bw_python_core.h"

/* Turns the exception of a conversion that didn't apply into a verdict. */
static bw_verdict verdict_for(PyObject *expected, bw_verdict verdict) {
    if (!PyErr_ExceptionMatches(expected)) return BW_RAISED;
    PyErr_Clear();
    return verdict;
}

static bw_verdict integer(PyObject *o, bool is_signed, unsigned bits, bw_arg *arg) {
    if (bw_small_int(o, &arg->i)) {
        if (!is_signed && arg->i < 0) return BW_OUT_OF_RANGE;
    } else {
        PyObject *index = PyNumber_Index(o);
        if (!index) return verdict_for(PyExc_TypeError, BW_WRONG_TYPE);
        arg->u = is_signed ? (uint64_t)PyLong_AsLongLong(index) : PyLong_AsUnsignedLongLong(index);
        Py_DECREF(index);
        if (arg->i == -1 && PyErr_Occurred())
            return verdict_for(PyExc_OverflowError, BW_OUT_OF_RANGE);
    }
    bool fits = is_signed ? bw_fits_signed(arg->i, bits) : bw_fits_unsigned(arg->u, bits);
    return fits ? BW_OK : BW_OUT_OF_RANGE;
}

static bw_verdict real(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    PyNumberMethods *number = Py_TYPE(o)->tp_as_number;
    if (PyFloat_Check(o)) {
        arg->d = PyFloat_AS_DOUBLE(o);
    } else if (leniency == BW_EXACT || !number || !(number->nb_float || number->nb_index)) {
        return BW_WRONG_TYPE;
    } else if ((arg->d = PyFloat_AsDouble(o)) == -1 && PyErr_Occurred()) {
        return PyErr_ExceptionMatches(PyExc_TypeError)
                   ? verdict_for(PyExc_TypeError, BW_WRONG_TYPE)
                   : verdict_for(PyExc_OverflowError, BW_OUT_OF_RANGE);
    }
    return param->bits == 32 && isfinite(arg->d) && isinf((float)arg->d) ? BW_OUT_OF_RANGE : BW_OK;
}

bool bw_fast_enum(PyObject *o, bw_arg *arg, const bw_enum *type) {
    if ((PyObject *)Py_TYPE(o) != type->shown) return false;
    /* Every member is in range, since the class refuses any other value. */
    arg->u = PyLong_AsUnsignedLongLongMask(o);
    return true;
}

static bw_verdict text(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    Py_ssize_t size = 0;
    if (PyUnicode_Check(o)) {
        arg->p = (void *)PyUnicode_AsUTF8AndSize(o, &size);
        if (!arg->p) {
            if (verdict_for(PyExc_UnicodeEncodeError, BW_OK)) return BW_RAISED;
            o = arg->temporary = PyUnicode_AsEncodedString(o, "utf-8", "surrogateescape");
        }
    } else if (!PyBytes_Check(o)) {
        if (leniency == BW_EXACT || !(PyByteArray_Check(o) || PyMemoryView_Check(o))) {
            return BW_WRONG_TYPE;
        }
        o = arg->temporary = PyBytes_FromObject(o);
    }
    if (!o) return BW_RAISED;
    if (PyBytes_Check(o)) {
        arg->p = PyBytes_AS_STRING(o);
        size = PyBytes_GET_SIZE(o);
    }
    arg->size = (size_t)size;
    if (param->kind == BW_C_STRING && memchr(arg->p, 0, arg->size)) return BW_HAS_NUL;
    return param->form == BW_VALUE && param->extent && arg->size >= param->extent ? BW_TOO_LONG
                                                                                  : BW_OK;
}

static bw_verdict character(const bw_param *param, PyObject *o, bw_arg *arg) {
    bw_verdict verdict = text(param, o, BW_EXACT, arg);
    if (verdict) return verdict;
    if (arg->size != 1) return BW_WRONG_TYPE;
    arg->i = *(const char *)arg->p;
    return BW_OK;
}

static bw_verdict object(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    const bw_class *cls = param->type;
    if (cls->exception && PyObject_TypeCheck(o, (PyTypeObject *)cls->shown)) {
        o = arg->object = arg->temporary = PyObject_GetAttrString(o, "_native");
        if (!o) return verdict_for(PyExc_AttributeError, BW_WRONG_TYPE);
    }
    if (PyObject_TypeCheck(o, bw_object_type) &&
        bw_derives(((bw_object *)o)->cls->number, cls->number)) {
        return bw_resolve(param, arg);
    }
    if (leniency < BW_CONSTRUCTING || !(param->flags & BW_CONVERTIBLE) || !cls->conversions) {
        return BW_WRONG_TYPE;
    }
    arg->object = arg->temporary = bw_try(cls->conversions, o);
    if (!arg->object) return PyErr_Occurred() ? BW_RAISED : BW_WRONG_TYPE;
    return bw_resolve(param, arg);
}

bw_verdict bw_resolve(const bw_param *param, bw_arg *arg) {
    const bw_object *wrapper = (const bw_object *)arg->object;
    if (!bw_is_live(wrapper)) return BW_HAS_ENDED;
    if (param->flags & BW_MUTABLE && wrapper->flags & BW_CONST) return BW_IS_CONST;
    if (param->flags & BW_TAKEN && (wrapper->flags & (BW_OWNER | BW_INLINE)) != BW_OWNER) {
        return BW_NOT_OWNED;
    }
    if (param->flags & BW_TAKEN && !bw_can_give(wrapper->node)) return BW_NOT_OWNED;
    if (param->flags & BW_CO_OWNS && !(wrapper->flags & BW_OWNER && bw_can_share(wrapper->node))) {
        return BW_NOT_OWNED;
    }
    if (param->flags & BW_PROTECTED && !(wrapper->node && wrapper->node->peer)) {
        return BW_IS_PROTECTED;
    }
    arg->p = bw_upcast(wrapper->address, wrapper->cls->number, ((bw_class *)param->type)->number);
    return BW_OK;
}

bw_verdict bw_convert_value(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    const bw_enum *enumeration = param->type;
    switch ((enum bw_kind)param->kind) {
    case BW_BOOL: return bw_fast_bool(o, arg) ? BW_OK : BW_WRONG_TYPE;
    case BW_CHAR: return character(param, o, arg);
    case BW_SIGNED:
    case BW_UNSIGNED:
        if (!PyLong_CheckExact(o) && (leniency == BW_EXACT || !PyIndex_Check(o))) break;
        return integer(o, param->kind == BW_SIGNED, param->bits, arg);
    case BW_FLOAT: return real(param, o, leniency, arg);
    case BW_ENUM:
        if ((PyObject *)Py_TYPE(o) != enumeration->shown &&
            !(enumeration->takes_int && leniency != BW_EXACT && PyLong_CheckExact(o))) {
            break;
        }
        return integer(o, enumeration->is_signed, param->bits, arg);
    case BW_ADDRESS: {
        if (!PyLong_CheckExact(o)) break;
        bw_verdict verdict = integer(o, false, BW_BITS(void *), arg);
        arg->p = (void *)(uintptr_t)arg->u;
        return !verdict && !arg->p && !(param->flags & BW_NULLABLE) ? BW_OUT_OF_RANGE : verdict;
    }
    case BW_C_STRING:
    case BW_STRING:
    case BW_BYTES: return text(param, o, leniency, arg);
    case BW_OBJECT: return object(param, o, leniency, arg);
    case BW_VARIANT: return bw_convert_variant(param, o, arg);
    case BW_CALLBACK: return PyCallable_Check(arg->p = o) ? BW_OK : BW_WRONG_TYPE;
    case BW_NULL: break;
    }
    return BW_WRONG_TYPE;
}

bw_verdict bw_convert(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg) {
    if (o == Py_None) return param->flags & BW_NULLABLE ? BW_OK : BW_WRONG_TYPE;
    arg->object = o;
    if (param->form == BW_BUFFER) return bw_convert_buffer(param, o, leniency, arg);
    if (param->form == BW_CELL) return bw_convert_cell(param, o, leniency, arg);
    return bw_convert_value(param, o, leniency, arg);
}

void bw_store_number(const bw_param *param, const bw_arg *value, void *address) {
    bw_number bytes = {.u64 = value->u};
    if (param->bits == 8) bytes.u8 = (uint8_t)value->u;
    if (param->bits == 16) bytes.u16 = (uint16_t)value->u;
    if (param->bits == 32) bytes.u32 = (uint32_t)value->u;
    if (param->bits == 32 && param->kind == BW_FLOAT) bytes.f = (float)value->d;
    memcpy(address, &bytes, param->bits / 8);
}
