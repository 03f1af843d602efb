/* The general path of a call: keywords, overloads, derived arguments, and what went wrong. */
#include "bw_python_core.h"

enum { ARGS_ON_STACK = 12 };

typedef struct request {
    PyObject *self; /* null unless it is the first argument */
    PyObject *const *args;
    Py_ssize_t count;
    PyObject *keywords;
    bw_peer *heir;
} request;

/* Why an overload didn't take a request. With no verdict, the arguments didn't line up. */
typedef struct refusal {
    bw_verdict verdict;
    enum { TOO_MANY, UNKNOWN, REPEATED, MISSING, NEEDED } mismatch;
    const bw_param *param;
    PyObject *culprit; /* a new reference, or null */
} refusal;

typedef struct attempt {
    const bw_overload *overload;
    bw_arg *args;
    int arity;
    refusal refusal;
    bw_arg stack[ARGS_ON_STACK];
} attempt;

static bool mismatch(attempt *a, int how, const bw_param *param, PyObject *keyword) {
    a->refusal = (refusal){BW_OK, how, param, Py_XNewRef(keyword)};
    return false;
}

static bool refuse(attempt *a, bw_verdict verdict, int index) {
    PyObject *culprit = a->args[index].object ? a->args[index].object : Py_None;
    a->refusal = (refusal){verdict, 0, &a->overload->params[index], Py_NewRef(culprit)};
    return false;
}

static int find_keyword(const bw_overload *overload, PyObject *keyword, int first) {
    Py_ssize_t size;
    const char *name = PyUnicode_AsUTF8AndSize(keyword, &size);
    for (int i = first; name && strlen(name) == (size_t)size && i < overload->count; i++) {
        const bw_param *param = &overload->params[i];
        if (!(param->flags & BW_HIDDEN) && !strcmp(param->name, name)) return i;
    }
    PyErr_Clear();
    return -1;
}

/* Puts each argument in its parameter's `object`, and finds the arity. */
static bool line_up(attempt *a, const request *r) {
    const bw_param *params = a->overload->params;
    int count = a->overload->count, at = 0;
    if (r->self) a->args[at++].object = r->self;
    for (Py_ssize_t i = 0; i < r->count; i++) {
        while (at < count && params[at].flags & BW_HIDDEN) at++;
        if (at == count) return mismatch(a, TOO_MANY, NULL, NULL);
        a->args[at++].object = r->args[i];
    }
    for (Py_ssize_t i = 0; r->keywords && i < PyTuple_GET_SIZE(r->keywords); i++) {
        PyObject *keyword = PyTuple_GET_ITEM(r->keywords, i);
        int index = find_keyword(a->overload, keyword, r->self != NULL);
        if (index < 0) return mismatch(a, UNKNOWN, NULL, keyword);
        if (a->args[index].object) return mismatch(a, REPEATED, &params[index], NULL);
        a->args[index].object = r->args[r->count + i];
    }
    bool later_given = false;
    for (int i = count - 1; i >= 0; i--) {
        if (a->args[i].object) {
            later_given = true;
        } else if (params[i].flags & BW_OR_DEFAULT) {
            if (!later_given) a->arity = i;
            if (later_given && !params[i].fallback) return mismatch(a, NEEDED, &params[i], NULL);
        } else if (!(params[i].flags & (BW_HIDDEN | BW_OR_NULL | BW_OR_SCRATCH))) {
            while (i && !a->args[i - 1].object && !(params[i - 1].flags & BW_HIDDEN)) i--;
            return mismatch(a, MISSING, &params[i], NULL);
        }
    }
    return true;
}

static void use_fallback(const bw_constant *fallback, const bw_param *param, bw_arg *arg) {
    arg->u = fallback->u;
    if (fallback->kind != BW_STRING) return;
    arg->size = fallback->size;
    if (param->kind == BW_CHAR) {
        arg->i = *fallback->text;
    } else {
        arg->p = (void *)fallback->text;
    }
}

static bool convert(attempt *a, bw_leniency leniency) {
    for (int i = 0; i < a->arity; i++) {
        const bw_param *param = &a->overload->params[i];
        bw_arg *arg = &a->args[i];
        PyObject *o = arg->object;
        bw_verdict verdict = BW_OK;
        arg->object = NULL;
        if (o) {
            verdict = bw_convert(param, o, leniency, arg);
        } else if (param->flags & BW_OR_DEFAULT) {
            use_fallback(param->fallback, param, arg);
        } else if (param->form == BW_CELL && !(param->flags & BW_OR_NULL)) {
            arg->ref = arg->temporary = bw_new_ref();
            if (!arg->ref) verdict = BW_RAISED;
        }
        if (verdict) return refuse(a, verdict, i);
    }
    return true;
}

static bool fits(const bw_param *integer, size_t length) {
    return bw_fits_unsigned(length, integer->bits - (integer->kind == BW_SIGNED));
}

/* Whether a buffer has as many elements as the callee will be told. */
static bool is_long_enough(const attempt *a, const bw_param *param, const bw_arg *buffer) {
    uint64_t needed = param->extent, factor = 1;
    if (param->flags & BW_HOLDS_LINK) needed = a->args[param->link].u;
    if (param->flags & BW_HOLDS_FACTOR) factor = a->args[param->factor].u;
    return bw_holds(buffer->size, needed, factor);
}

/* The checks that involve more than one argument, or that a later conversion could have undone. */
static bool relate(attempt *a) {
    const bw_param *params = a->overload->params;
    for (int i = 0; i < a->arity; i++) {
        const bw_param *param = &params[i];
        bw_arg *arg = &a->args[i], *linked = &a->args[param->link];
        bw_verdict verdict = BW_OK;
        if (param->form == BW_LENGTH) {
            if (!fits(param, linked->size)) return refuse(a, BW_TOO_LONG, param->link);
            arg->u = linked->size;
        } else if (param->form == BW_END) {
            arg->p = linked->p ? (char *)linked->p + linked->size : NULL;
        } else if (param->form == BW_BUFFER && arg->object) {
            if (param->flags & BW_SETS_LINK && !fits(&params[param->link], arg->size)) {
                verdict = BW_TOO_LONG;
            }
            /* The callee's default for a count knows nothing of this buffer. */
            bool count_unknown = param->flags & BW_HOLDS_LINK && param->link >= a->arity;
            if (count_unknown && param->kind != BW_STRING) {
                return mismatch(a, MISSING, &params[param->link], NULL);
            }
            if (!is_long_enough(a, param, arg)) verdict = BW_TOO_SHORT;
        }
        if (!verdict && param->kind == BW_OBJECT && arg->object &&
            PyObject_TypeCheck(arg->object, bw_object_type)) {
            verdict = bw_resolve(param, arg);
        }
        for (int other = 0; !verdict && param->flags & BW_TAKEN && other < a->arity; other++) {
            if (other != i && arg->object && a->args[other].object == arg->object)
                verdict = BW_NOT_OWNED;
        }
        if (verdict) return refuse(a, verdict, i);
    }
    return true;
}

/* Gives a kept argument memory that outlasts the call. */
static void make_lasting(const bw_param *param, bw_arg *arg) {
    if (param->form == BW_CELL) {
        if (arg->ref) arg->node = bw_keep_cell(arg->ref);
    } else if (!arg->p) {
        return;
    } else if (param->kind == BW_CALLBACK) {
        arg->node = bw_callable_node(param->type, arg->object);
        arg->p = arg->node->peer;
    } else if (param->kind == BW_OBJECT && PyObject_TypeCheck(arg->object, bw_object_type)) {
        bw_hold(arg->node = bw_track(arg->object));
    } else if (param->kind == BW_C_STRING ||
               (param->kind == BW_STRING && !(param->flags & BW_MUTABLE) &&
                !(arg->temporary && PyMemoryView_Check(arg->temporary)))) {
        arg->node = bw_text(arg->p, arg->size, !(param->flags & BW_UNSHARED));
        arg->p = arg->node->identity.address;
    } else {
        arg->node = bw_host_node(arg->p, arg->temporary ? arg->temporary : arg->object);
    }
}

static PyObject *run(const bw_function *function, attempt *a, bw_peer *heir) {
    const bw_param *params = a->overload->params;
    for (int i = 0; i < a->arity; i++) {
        if (params[i].flags & BW_SETS_LINK) a->args[params[i].link].u = a->args[i].size;
    }
    for (int i = 0; i < a->arity; i++) {
        if (params[i].form == BW_CELL) bw_bind_cell(&params[i], &a->args[i]);
        if (params[i].flags & BW_KEPT) make_lasting(&params[i], &a->args[i]);
    }
    for (int i = 0; i < a->arity; i++) {
        bw_arg *buffer = &a->args[params[i].link];
        if (params[i].form == BW_END && buffer->node)
            a->args[i].p = (char *)buffer->p + buffer->size;
    }
    if (function->is_alone) a->args[0].size = 1;
    bw_heir = heir;
    PyObject *result = a->overload->invoke(a->args, a->arity);
    for (int i = 0; result && i < a->arity; i++) {
        if (params[i].form == BW_BUFFER && !bw_write_back(&params[i], &a->args[i])) {
            Py_CLEAR(result);
        } else if (params[i].form == BW_CELL && bw_has_overflowed(&params[i], a->args[i].ref)) {
            Py_CLEAR(result);
            PyErr_Format(PyExc_BufferError,
                         "%s() argument '%s' is an array, and needs a `length` hint to say so",
                         function->name, params[i].name);
        }
    }
    return result;
}

/* Whether an overload takes a request. Either way, `conclude` must follow. */
static bool begin(attempt *a, const bw_overload *overload, const request *r, bw_leniency leniency) {
    size_t size = (size_t)overload->count * sizeof(bw_arg);
    a->overload = overload;
    a->arity = overload->count;
    a->args = overload->count <= ARGS_ON_STACK ? a->stack : PyMem_Malloc(size);
    if (!a->args) {
        a->refusal = (refusal){BW_RAISED, 0, NULL, PyErr_NoMemory()};
        return false;
    }
    memset(a->args, 0, size);
    return line_up(a, r) && convert(a, leniency) && relate(a);
}

static void conclude(attempt *a) {
    for (int i = 0; a->args && i < a->overload->count; i++) {
        if (a->args[i].node) bw_release(a->args[i].node, NULL, NULL);
        Py_XDECREF(a->args[i].temporary);
    }
    if (a->args != a->stack) PyMem_Free(a->args);
}

static void explain(const bw_function *function, const refusal *why) {
    const char *name = function->name, *param = why->param ? why->param->name : NULL;
    if (why->verdict == BW_RAISED) return;
    if (why->verdict) {
        /* An accessor has no entry in any table of methods, and is named as its field is. */
        PyObject *what = function->method.ml_name
                             ? PyUnicode_FromFormat("%s() argument '%s'", name, param)
                         : strcmp(param, "self") ? PyUnicode_FromString(name)
                                                 : PyUnicode_FromFormat("%s: the object", name);
        if (what) bw_complain(what, why->param, why->culprit, why->verdict);
        Py_XDECREF(what);
    } else if (why->mismatch == TOO_MANY) {
        PyErr_Format(PyExc_TypeError, "%s() got too many arguments; it takes %s", name,
                     function->signatures);
    } else if (why->mismatch == UNKNOWN) {
        PyErr_Format(PyExc_TypeError, "%s() got an unexpected keyword argument %R", name,
                     why->culprit);
    } else {
        const char *format = why->mismatch == REPEATED
                                 ? "%s() got multiple values for argument '%s'"
                             : why->mismatch == MISSING
                                 ? "%s() missing required argument '%s'"
                                 : "%s() needs argument '%s' when a later one is given, since only "
                                   "C++ can compute its default";
        PyErr_Format(PyExc_TypeError, format, name, param);
    }
}

static void list_overloads(const bw_function *function, const request *r) {
    PyObject *given = PyUnicode_FromString("");
    Py_ssize_t count = r->count + (r->keywords ? PyTuple_GET_SIZE(r->keywords) : 0);
    for (Py_ssize_t i = 0; given && i < count; i++) {
        PyObject *keyword = i < r->count ? NULL : PyTuple_GET_ITEM(r->keywords, i - r->count);
        Py_SETREF(given, PyUnicode_FromFormat("%U%s%V%s%s", given, i ? ", " : "", keyword, "",
                                              keyword ? "=" : "", Py_TYPE(r->args[i])->tp_name));
    }
    if (!given) return;
    PyErr_Format(PyExc_TypeError, "%s() has no overload for (%U); it takes\n%s", function->name,
                 given, function->signatures);
    Py_DECREF(given);
}

/* Null with no exception means that no overload applies. Then `best` is the most telling refusal,
   and `contenders` counts the overloads whose parameters lined up. */
static PyObject *dispatch(const bw_function *function, const request *r, bw_leniency most,
                          refusal *best, int *contenders) {
    bw_leniency least = function->overloads[1] ? BW_EXACT : most;
    for (bw_leniency leniency = least; leniency <= most; leniency++) {
        for (const bw_overload *const *overload = function->overloads; *overload; overload++) {
            attempt a;
            bool taken = begin(&a, *overload, r, leniency);
            PyObject *result = taken ? run(function, &a, r->heir) : NULL;
            conclude(&a);
            if (taken) return result;
            bool is_last = leniency == most;
            *contenders += is_last && a.refusal.verdict;
            if (is_last && (a.refusal.verdict > best->verdict || overload == function->overloads)) {
                Py_XDECREF(best->culprit);
                *best = a.refusal;
            } else {
                Py_XDECREF(a.refusal.culprit);
            }
            if (a.refusal.verdict == BW_RAISED) return NULL;
        }
    }
    return NULL;
}

static PyObject *call(const bw_function *function, request r) {
    refusal best = {0};
    int contenders = 0;
    PyObject *result = dispatch(function, &r, BW_CONSTRUCTING, &best, &contenders);
    if (!result && !PyErr_Occurred()) {
        if (!function->overloads[1] || best.verdict > BW_WRONG_TYPE || contenders == 1) {
            explain(function, &best);
        } else {
            list_overloads(function, &r);
        }
    }
    Py_XDECREF(best.culprit);
    return result;
}

PyObject *bw_call(const bw_function *function, PyObject *self, PyObject *const *args,
                  Py_ssize_t count, PyObject *keywords) {
    return call(function, (request){function->bound ? self : NULL, args, count, keywords, NULL});
}

PyObject *bw_construct(const bw_function *constructor, bw_peer *heir, PyObject *const *args,
                       Py_ssize_t count, PyObject *keywords) {
    return call(constructor, (request){NULL, args, count, keywords, heir});
}

PyObject *bw_try(const bw_function *function, PyObject *argument) {
    refusal best = {0};
    int contenders = 0;
    PyObject *result = dispatch(function, &(request){NULL, &argument, 1, NULL, NULL}, BW_CONVERTING,
                                &best, &contenders);
    Py_XDECREF(best.culprit);
    return result;
}

bool bw_accepts(const bw_function *function, PyObject *self, PyObject *const *args,
                Py_ssize_t count) {
    attempt a;
    request r = {function->bound ? self : NULL, args, count, NULL, NULL};
    bool taken = begin(&a, function->overloads[0], &r, BW_CONSTRUCTING);
    conclude(&a);
    if (!taken) {
        explain(function, &a.refusal);
        Py_XDECREF(a.refusal.culprit);
    }
    return taken;
}

bool bw_require(const bw_overload *predicate, PyObject *object, const char *message) {
    const bw_function function = {
        {.ml_name = ""}, message, true, (const bw_overload *[]){predicate, NULL}, "", false};
    PyObject *answer = bw_call(&function, object ? object : Py_None, NULL, 0, NULL);
    int holds = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    if (!holds) PyErr_SetString(PyExc_ValueError, message);
    return holds > 0;
}
