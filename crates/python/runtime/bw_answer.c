/* An upcall: the library's arguments go to a method or a callable, and its result comes back. */
#include "bw_python_core.h"

enum { MOST_ARGUMENTS = 64 };

static PyObject *text_list(char *const *texts, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *text = bw_c_string_result(texts[i], SIZE_MAX, true, false);
        PyList_SET_ITEM(list, (Py_ssize_t)i, text);
        if (!text) Py_CLEAR(list);
    }
    return list;
}

static PyObject *given_elements(const bw_param *param, void *data, size_t count) {
    bw_slice slice = {.data = data, .size = count};
    if (!data) Py_RETURN_NONE;
    if (param->kind == BW_C_STRING) return text_list(data, count);
    /* A view of the library's own memory could be kept past the call. */
    if (param->flags & BW_MUTABLE && !bw_is_number(param)) {
        return PyByteArray_FromStringAndSize(data, (Py_ssize_t)count);
    }
    return param->kind == BW_STRING ? bw_decode(data, count) : bw_slice_result(&slice, param);
}

/* `*loan` gets a hold on the node of an object that expires. */
static PyObject *given_object(const bw_param *param, const bw_word *words, bw_node **loan) {
    bw_class *cls = param->type;
    bool is_const = !(param->flags & BW_MUTABLE);
    if (param->link == BW_HANDED_OVER) return bw_owned(cls, words[0].p, is_const);
    if (param->link == BW_SHARE_OF) return bw_co_owned(cls, words[0].p, is_const, words[1].p);
    if (!words[0].p) Py_RETURN_NONE;
    if (param->link == BW_COPY_OF) return bw_copy_of(cls, words[0].p);
    uint32_t type = cls->number;
    void *address = bw_most_derived(words[0].p, &type);
    bw_hold(*loan = bw_lend_argument(bw_identify(address, type)));
    return bw_wrap(*loan, type, address, is_const ? BW_CONST : 0);
}

static PyObject *given_cell(const bw_param *param, const bw_word *words, bw_node **loan) {
    if (!words[0].p) Py_RETURN_NONE;
    if (bw_is_number(param)) {
        bw_hold(*loan = bw_lend_argument((bw_identity){words[0].p, BW_NUMBER, BW_NUMBER}));
        return bw_live_cell(param, words[0].p, *loan);
    }
    PyObject *ref = bw_new_ref();
    if (ref && !bw_fill(ref, given_elements(param, words[0].p, (size_t)words[1].i))) Py_CLEAR(ref);
    return ref;
}

static PyObject *given(const bw_param *param, const bw_word *words, bw_node **loan) {
    if (param->form == BW_BUFFER) return given_elements(param, words[0].p, (size_t)words[1].i);
    if (param->form == BW_CELL) return given_cell(param, words, loan);
    switch (param->kind) {
    case BW_SIGNED:
        return (long)words->i == words->i ? bw_int_result((long)words->i)
                                          : PyLong_FromLongLong(words->i);
    case BW_UNSIGNED: return PyLong_FromUnsignedLongLong((uint64_t)words->i);
    case BW_BOOL: return bw_bool_result(words->i);
    case BW_CHAR: return bw_char_result((char)words->i);
    case BW_FLOAT: return PyFloat_FromDouble(words->d);
    case BW_ENUM: return bw_enum_result(param->type, (uint64_t)words->i);
    case BW_ADDRESS: return bw_address_result((void *)(intptr_t)words->i);
    case BW_CALLBACK: return bw_as_callable(bw_callback_result(param->type, words->p));
    default: return given_object(param, words, loan);
    }
}

static int word_count(const bw_param *param) {
    if (param->form == BW_CELL) return bw_is_number(param) ? 1 : 3;
    return param->form == BW_BUFFER || param->link == BW_SHARE_OF ? 2 : 1;
}

/* Converts what an override has left or returned, and raises if it can't. */
static bool accept_value(const bw_override *override, const bw_param *param, PyObject *o,
                         bw_arg *arg) {
    bw_verdict verdict = BW_OK;
    *arg = (bw_arg){.object = o == Py_None ? NULL : o};
    if (arg->object) verdict = bw_convert_value(param, o, BW_CONSTRUCTING, arg);
    if (!arg->object && !verdict && !(param->flags & BW_NULLABLE)) verdict = BW_WRONG_TYPE;
    if (!verdict) return true;
    PyObject *what = param->name
                         ? PyUnicode_FromFormat("%s() argument '%s'", override->title, param->name)
                         : PyUnicode_FromFormat("the result of %s()", override->title);
    if (what) bw_complain(what, param, o, verdict);
    Py_XDECREF(what);
    Py_CLEAR(arg->temporary);
    return false;
}

static bool take_back_elements(const bw_override *override, const bw_param *param, PyObject *copy,
                               char *data, size_t count) {
    size_t size = (size_t)Py_SIZE(copy);
    if (size > count) {
        PyErr_Format(PyExc_ValueError, "%s() argument '%s' has room for only %zu elements",
                     override->title, param->name, count);
        return false;
    }
    if (PyByteArray_Check(copy)) return memcpy(data, PyByteArray_AS_STRING(copy), size);
    for (size_t i = 0; i < size; i++) {
        bw_arg value;
        PyObject *item = PySequence_GetItem(copy, (Py_ssize_t)i);
        bool is_fit = item && accept_value(override, param, item, &value);
        Py_XDECREF(item);
        if (!is_fit) return false;
        bw_store_number(param, &value, data + i * (param->bits / 8));
        Py_XDECREF(value.temporary);
    }
    return true;
}

/* Gives the library what was written to an argument that is a copy. */
static bool take_back(const bw_override *override, const bw_param *param, PyObject *o,
                      const bw_word *words) {
    if (o == Py_None) return true;
    if (param->form == BW_BUFFER && param->flags & BW_MUTABLE) {
        return take_back_elements(override, param, o, words[0].p, (size_t)words[1].i);
    }
    if (param->form != BW_CELL || bw_is_number(param)) return true;
    bw_arg text;
    bw_reply *reply = words[2].p;
    PyObject *value = bw_ref_value(o);
    bool is_fit = value && accept_value(override, param, value, &text);
    if (is_fit) reply->take(reply, text.p, text.size);
    if (is_fit) Py_XDECREF(text.temporary);
    Py_XDECREF(value);
    return is_fit;
}

bool bw_reply_with(const bw_override *override, PyObject *result, const bw_word *last,
                   bw_word *word) {
    const bw_param *param = override->reply;
    bw_arg arg;
    if (param->kind == BW_SIGNED && bw_fast_signed(result, &arg, param->bits)) {
        word->i = arg.i;
        return true;
    }
    if (!accept_value(override, param, result, &arg)) return false;
    if (param->kind == BW_OBJECT) {
        bw_node *node = param->link == BW_COPIED ? bw_tracked(arg.object) : bw_track(arg.object);
        bw_share *share = param->link == BW_SHARED ? bw_share_of(arg.object) : NULL;
        bw_hand_back(last->p, arg.p, node, share, param->link);
    } else if (param->kind < BW_C_STRING) {
        memcpy(word, &arg.u, sizeof arg.u);
        if (param->kind == BW_ADDRESS) word->i = (intptr_t)arg.p;
    } else if (param->flags & BW_KEPT) {
        word->p = arg.object ? bw_store_text(arg.p, arg.size) : NULL;
    } else {
        ((bw_reply *)last->p)->take(last->p, arg.p, arg.size);
    }
    Py_XDECREF(arg.temporary);
    return true;
}

void bw_fail_answer(void) {
    if (!PyErr_Occurred()) {
        bw_fail_as_absent();
        return;
    }
    PyObject *type, *exception, *trace;
    PyErr_Fetch(&type, &exception, &trace);
    PyErr_NormalizeException(&type, &exception, &trace);
    if (trace) PyException_SetTraceback(exception, trace);
    const char *name = Py_TYPE(exception)->tp_name;
    PyObject *text = PyUnicode_FromFormat("%s: %S", name, exception);
    const char *message = text ? PyUnicode_AsUTF8(text) : NULL;
    PyErr_Clear();
    if (!message) message = name;
    bw_raise_in_upcall(exception, bw_drop_reference, message, strlen(message));
    Py_XDECREF(text);
    Py_XDECREF(trace);
    Py_DECREF(type);
}

bw_word bw_answer(void *context, bw_override *override, const bw_word *words) {
    PyObject *all[1 + MOST_ARGUMENTS], **args = all + 1;
    bw_node *loans[MOST_ARGUMENTS];
    bw_word answer = {0};
    bw_guest guest;
    const bw_upcall *upcall = bw_stack_for(context)->upcall;
    PyObject *self = all[0] = Py_XNewRef(bw_welcome(&guest, upcall));
    const bw_word *word = words;
    bool is_sound = self;
    /* All are converted whatever fails, since some are the host's to free. */
    for (int i = 0; i < override->count; word += word_count(&override->given[i++])) {
        loans[i] = NULL;
        is_sound &= (args[i] = given(&override->given[i], word, &loans[i])) != NULL;
    }
    PyObject *result = is_sound ? bw_ask(override, upcall->peer, all, override->count) : NULL;
    is_sound = result && (!override->reply || bw_reply_with(override, result, word, &answer));
    for (int i = 0; is_sound && i < override->count; words += word_count(&override->given[i++])) {
        const bw_param *param = &override->given[i];
        if (param->form != BW_VALUE) is_sound = take_back(override, param, args[i], words);
    }
    if (!is_sound) bw_fail_answer();
    for (int i = 0; i < override->count; i++) {
        if (loans[i]) bw_expire(loans[i]);
        Py_XDECREF(args[i]);
    }
    Py_XDECREF(result);
    Py_XDECREF(self);
    bw_leave(&guest);
    return answer;
}
