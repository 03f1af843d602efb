/* What generated glue sees of the Python run-time.

   Each function has an `invoke`, which calls its thunk with converted arguments, and a table that
   describes its parameters. An entry point tries the commonest argument types inline, and leaves
   everything else (keywords, conversions, errors) to `bw_call`, which reads the table. */
#ifndef BW_PYTHON_H
#define BW_PYTHON_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <float.h>
#include <math.h>

#include "bw_guards.h"
#include "bw_outer.h"
#include "bw_types.h"

/* What follows is the module's own, so its use needs no indirection. */
#ifdef __GNUC__
#pragma GCC visibility push(hidden)
#endif

typedef struct bw_class bw_class;
typedef struct bw_function bw_function;
typedef struct bw_property bw_property;

/* Parameters */

enum bw_kind {
    BW_BOOL,
    BW_CHAR,
    BW_SIGNED,
    BW_UNSIGNED,
    BW_FLOAT,
    BW_ENUM,
    BW_ADDRESS,
    BW_C_STRING,
    BW_STRING,
    BW_BYTES,
    BW_OBJECT,
    BW_VARIANT,
    BW_CALLBACK,
    BW_NULL
};

/* How a parameter holds values of its kind. */
enum bw_form { BW_VALUE, BW_BUFFER, BW_CELL, BW_LENGTH, BW_END };

enum bw_param_flag {
    BW_NULLABLE = 1 << 0,
    BW_MUTABLE = 1 << 1,
    BW_CONVERTIBLE = 1 << 2,
    /* The callee may hold on to it, so it gets a node before the call. */
    BW_KEPT = 1 << 3,
    /* Kept text that the callee may change, and so has a copy of its own. */
    BW_UNSHARED = 1 << 4,
    /* The callee frees it, so the host must own it. */
    BW_TAKEN = 1 << 5,
    /* The caller never gives it. */
    BW_HIDDEN = 1 << 6,
    /* If it is left out: pass null, pass a new cell, or leave it to the callee's default. */
    BW_OR_NULL = 1 << 7,
    BW_OR_SCRATCH = 1 << 8,
    BW_OR_DEFAULT = 1 << 9,
    /* A buffer whose length goes into the cell at `link`, or must reach the product of the
       parameters at `link` and `factor`. */
    BW_SETS_LINK = 1 << 10,
    BW_HOLDS_LINK = 1 << 11,
    BW_HOLDS_FACTOR = 1 << 12,
    /* The callee gets a share of it, so the host must own it. */
    BW_CO_OWNS = 1 << 13,
    /* It is the object of a protected member, and so must be of a subclass. */
    BW_PROTECTED = 1 << 14
};

typedef struct bw_constant {
    uint8_t kind;
    union {
        int64_t i;
        uint64_t u;
        double d;
        const char *text;
    };
    size_t size;
} bw_constant;

typedef struct bw_param {
    const char *name;
    uint8_t kind, bits, form, link, factor;
    uint16_t flags;
    /* A buffer's least length, or the size of the array that text goes into. */
    uint32_t extent;
    /* A `bw_class`, `bw_enum` or `bw_variant`. */
    void *type;
    /* The default's value, for when a later argument is given. */
    const bw_constant *fallback;
} bw_param;

#define BW_BITS(type) (8 * sizeof(type))

typedef struct bw_arg {
    union {
        int64_t i;
        uint64_t u;
        double d;
        void *p;
    };
    size_t size;
    /* What was passed, or for a cell what is in it. Null if it was None or left out. */
    PyObject *object;
    /* Only `bw_call` sets the rest. */
    PyObject *ref, *temporary;
    bw_node *node;
} bw_arg;

typedef struct bw_overload {
    /* `arity` counts the arguments before the first that is left to its default. */
    PyObject *(*invoke)(bw_arg *args, int arity);
    const bw_param *params;
    int count;
    /* A `bw_manner`, and whether other threads may run whatever its arguments are. */
    uint8_t manner;
    bool is_blocking;
    /* For a virtual method: one more than its selector, and its name apart from its overloads. */
    uint32_t selector;
    const char *alone;
} bw_overload;

typedef PyObject *bw_entry(PyObject *self, PyObject *const *args, Py_ssize_t count,
                           PyObject *keywords);

struct bw_function {
    PyMethodDef method;
    const char *name;
    /* Whether `self` is the first argument. */
    bool bound;
    /* Best first, and ended by null. */
    const bw_overload *const *overloads;
    const char *signatures;
    /* Whether it is one overload of a virtual method, under a name of its own. */
    bool is_alone;
};

#define BW_METHOD(name, entry, doc)                                                                \
    {name, (PyCFunction)(void (*)(void))entry, METH_FASTCALL | METH_KEYWORDS, doc}

PyObject *bw_call(const bw_function *function, PyObject *self, PyObject *const *args,
                  Py_ssize_t count, PyObject *keywords);

/* Raises unless a predicate holds for an object. */
bool bw_require(const bw_overload *predicate, PyObject *object, const char *message);

/* These put a call on record, where there are peers, and let other threads run if it may wait for
   them. The first two go around its thunk, and the last takes and gives its result. */
void bw_open_call(bw_outer *outer, const bw_overload *overload, const bw_arg *args, int arity);
void bw_close_call(bw_outer *outer, const bw_error *error);
PyObject *bw_end_call(bw_outer *outer, PyObject *result);

/* Upcalls */

/* How an object is given to an upcall. */
enum bw_loan { BW_LENT, BW_COPY_OF, BW_HANDED_OVER, BW_SHARE_OF };

typedef union bw_word {
    int64_t i;
    double d;
    void *p;
} bw_word;

/* A virtual method or a callback, as the library calls it. */
typedef struct bw_override {
    const char *title;
    /* What a subclass may call it, most specific first, and ended by null. Null for a callback. */
    const char *const *names;
    bw_slot slot;
    /* Its arguments. For an object, `link` is a `bw_loan`. */
    const bw_param *given;
    int count;
    /* Null for none. For an object, `link` is a `bw_handing`. Text is `BW_KEPT` if it is stored. */
    const bw_param *reply;
    /* Its names as strings, once some class has needed them. */
    PyObject *keys;
    /* The function that it last led to, and the table and the version of the type that had that. */
    PyObject *last_function;
    const bw_table *last_table;
    unsigned last_version;
} bw_override;

/* A slot of a class. */
typedef struct bw_virtual {
    bw_override *override;
    /* What to say of a subclass that lacks a pure one, or that has one which it may not. */
    const char *complaint;
    bool is_refused;
} bw_virtual;

/* Types */

struct bw_class {
    /* What hosts see: the exception class if it has one, and otherwise `type`. */
    PyObject *shown;
    PyTypeObject *type;
    uint32_t number;
    const char *module, *name, *doc;
    /* One more than its `bw_error_kind`, for an exception. */
    int exception;
    bool plain;
    bw_function *constructor, *conversions, *copy;
    /* The fields that its constructor takes. Null, or ended by null. */
    bw_property *const *fields;
    bool is_final;
    /* Whether the collector must see what its objects lead to. */
    bool is_traced;
    /* All of its bases in the order of a search, if it has several. Null, or ended by null. */
    bw_class *const *ancestors;
    /* Null unless an object of a subclass has a peer, and then ended by a null override. */
    const bw_virtual *virtuals;
    /* The tables that its subclasses have needed, and which the last of those types had. */
    struct bw_overrides *tables, *last_table;
    unsigned last_version;
    /* For a callback: what calls one of the library's, and how the library calls a host's. */
    bw_function *call;
    struct {
        bw_table table;
        bw_slot slot;
    } callable;
    bool is_pointer;
    /* Its objects' size, and how much of that lies inside their wrappers: all or none. */
    size_t size, inline_size;
    struct bw_object *spare;
    int spare_count;
};

typedef struct bw_enumerator {
    const char *name;
    uint64_t value;
} bw_enumerator;

enum { BW_CACHED_ENUMERATORS = 32 };

typedef struct bw_enum {
    PyObject *shown;
    const char *module, *name, *doc;
    uint8_t bits;
    bool is_signed, closed, takes_int;
    /* Ended by a null name. */
    const bw_enumerator *enumerators;
    PyObject *by_value, *small[BW_CACHED_ENUMERATORS];
} bw_enum;

typedef struct bw_field {
    bw_param param;
    size_t offset;
} bw_field;

typedef struct bw_case {
    const char *name, *doc;
    const bw_field *fields;
    int count;
    PyObject *type;
} bw_case;

typedef struct bw_variant {
    PyObject *shown;
    const char *module, *name, *doc;
    size_t size;
    /* Ended by a null name. */
    bw_case *cases;
} bw_variant;

struct bw_property {
    PyGetSetDef definition;
    bw_function *getter, *setter;
    /* An array's dimensions, ended by 0. Null for anything else. */
    const size_t *dimensions;
};

PyObject *bw_get(PyObject *self, void *property);
int bw_set(PyObject *self, PyObject *value, void *property);

/* Wrappers */

enum bw_object_flag { BW_ENDED = 1, BW_CONST = 2, BW_OWNER = 4, BW_INLINE = 8 };

typedef struct bw_object {
    PyObject_HEAD void *address;
    bw_class *cls;
    bw_node *node;
    PyObject *weak_references;
    Py_hash_t hash;
    uint8_t flags;
} bw_object;

/* Where an inline object starts. Python's allocator aligns to two pointers. */
#define BW_ALIGNMENT (2 * sizeof(void *))
#define BW_HEADER ((sizeof(bw_object) + BW_ALIGNMENT - 1) / BW_ALIGNMENT * BW_ALIGNMENT)

/* A wrapper for a result that a thunk is about to construct at `bw_storage`. */
bw_object *bw_new(bw_class *cls);

static inline void *bw_storage(bw_object *wrapper) {
    return wrapper->flags & BW_INLINE ? (char *)wrapper + BW_HEADER : NULL;
}

PyObject *bw_owned(bw_class *cls, const void *address, bool is_const);
PyObject *bw_borrowed(bw_class *cls, const void *address, bool is_const, PyObject *source,
                      bw_relation relation, uint64_t key);

PyObject *bw_co_owned(bw_class *cls, const void *address, bool is_const, bw_share *share);

/* A wrapper of a callback that the library gives, and then what Python calls. */
PyObject *bw_callback_result(bw_class *cls, void *callback);
PyObject *bw_as_callable(PyObject *wrapper);

/* The peer for which the next constructor is to construct a subclass. That takes it at once. */
extern bw_peer *bw_heir;

/* A new reference to the wrapper that a constructor is to fill. It raises if there is no peer for
   one that `needs_heir`. */
bw_object *bw_new_or_heir(bw_class *cls, const bw_peer *peer, bool needs_heir);
/* Follows the construction of a subclass. */
void bw_inaugurate(bw_peer *peer, bw_destructor free_derived);

/* An aggregate's constructor: the default one, and then each field that is given. */
PyObject *bw_aggregate(bw_class *cls, PyObject *const *args, Py_ssize_t count, PyObject *keywords);

/* What a C function made as a constructor, which raises where the function gives None. */
PyObject *bw_constructed(PyObject *made, const char *creator);

/* The node of a wrapper or a live cell, made if need be. Null for null or None. */
bw_node *bw_track(PyObject *object);

/* The same, but null rather than a new one. */
bw_node *bw_tracked(PyObject *object);

/* The share of a wrapper's object, which is made if need be. */
bw_share *bw_share_of(PyObject *object);

/* Results. Each returns a new reference, or null with an exception set. */

/* From 0, as far as the interpreter shares them. */
enum { BW_SMALL_INTS = 257 };
extern PyObject *bw_small_ints[BW_SMALL_INTS];

static inline PyObject *bw_int_result(long value) {
    if ((unsigned long)value < BW_SMALL_INTS) return Py_NewRef(bw_small_ints[value]);
    return PyLong_FromLong(value);
}

static inline PyObject *bw_bool_result(bool value) { return Py_NewRef(value ? Py_True : Py_False); }

PyObject *bw_char_result(char value);
PyObject *bw_enum_result(bw_enum *type, uint64_t value);
PyObject *bw_address_result(const void *address);
/* `size` is `SIZE_MAX` if it is unknown. */
PyObject *bw_c_string_result(const char *text, size_t size, bool stops_at_nul, bool as_bytes);
/* These release what they are given. */
PyObject *bw_text_result(bw_slice *text);
PyObject *bw_slice_result(bw_slice *slice, const bw_param *element);
PyObject *bw_variant_result(bw_variant *type, void *value);
PyObject *bw_cell_result(const bw_param *number, const void *address, PyObject *source);

/* Puts a new reference in a cell. False if it is null. */
bool bw_fill(PyObject *ref, PyObject *value);
PyObject *bw_ref_value(PyObject *ref);

/* Raises an error, frees it, and returns null. */
PyObject *bw_raise(bw_error *error);

/* The module */

enum bw_member_kind {
    BW_END_OF_MEMBERS,
    BW_NAMESPACE, /* `data` is a `PyObject **` to set */
    BW_SHOWN,     /* `data` is a `PyObject **` to read */
    BW_BUILTIN,   /* `data` names a built-in type */
    BW_CONSTANT,
    BW_FUNCTION,
    BW_PROPERTY,
    BW_VARIABLE,
    /* The package's own. A class gets `close` again if it has a member of that name. */
    BW_ARRAY,
    BW_ANY_CALLABLE,
    BW_CLOSE,
    BW_PANIC,
    BW_REF
};

typedef struct bw_member {
    enum bw_member_kind kind;
    /* A class, or else a module. */
    bw_class *cls;
    PyObject **module;
    const char *name;
    const void *data;
    bw_enum *of_enum;
} bw_member;

/* Each module defines it. Every list is ended by null. */
extern const struct bw_module {
    const char *name;
    PyObject **root;
    bw_class *const *classes;
    bw_enum *const *enums;
    bw_variant *const *variants;
    const bw_member *members;
} bw_module;

/* Fast paths. Each takes only what `bw_call` would take without a conversion, and sets no error. */

static inline bool bw_small_int(PyObject *o, int64_t *value) {
    if (!PyLong_CheckExact(o)) return false;
#if PY_VERSION_HEX >= 0x030c0000
    if (!PyUnstable_Long_IsCompact((PyLongObject *)o)) return false;
    *value = PyUnstable_Long_CompactValue((PyLongObject *)o);
#else
    Py_ssize_t digits = Py_SIZE(o);
    if (digits < -1 || digits > 1) return false;
    *value = digits ? digits * (int64_t)((PyLongObject *)o)->ob_digit[0] : 0;
#endif
    return true;
}

/* A small integer has at most 30 bits. */
static inline bool bw_fast_signed(PyObject *o, bw_arg *arg, unsigned bits) {
    return bw_small_int(o, &arg->i) && (bits >= 32 || bw_fits_signed(arg->i, bits));
}

static inline bool bw_fast_unsigned(PyObject *o, bw_arg *arg, unsigned bits) {
    return bw_small_int(o, &arg->i) && arg->i >= 0 &&
           (bits >= 32 || bw_fits_unsigned(arg->u, bits));
}

static inline bool bw_fast_float(PyObject *o, bw_arg *arg, unsigned bits) {
    if (!PyFloat_CheckExact(o)) return false;
    arg->d = PyFloat_AS_DOUBLE(o);
    return bits == 64 || fabs(arg->d) <= FLT_MAX;
}

static inline bool bw_fast_bool(PyObject *o, bw_arg *arg) {
    arg->u = o == Py_True;
    return o == Py_True || o == Py_False;
}

static inline bool bw_fast_string(PyObject *o, bw_arg *arg) {
    if (!PyUnicode_CheckExact(o) || !PyUnicode_IS_COMPACT_ASCII(o)) return false;
    arg->p = (PyASCIIObject *)o + 1;
    arg->size = (size_t)PyUnicode_GET_LENGTH(o);
    arg->object = o;
    return true;
}

static inline bool bw_fast_c_string(PyObject *o, bw_arg *arg) {
    return bw_fast_string(o, arg) && strlen(arg->p) == arg->size;
}

bool bw_fast_enum(PyObject *o, bw_arg *arg, const bw_enum *type);

static inline bool bw_is_live(const bw_object *wrapper) {
    return !(wrapper->flags & BW_ENDED) && (!wrapper->node || wrapper->node->state == BW_LIVE);
}

/* A live object as one of its bases, or null. */
void *bw_as_base(PyObject *o, const bw_class *cls, int refused_flags);

static inline bool bw_fast_object(PyObject *o, bw_arg *arg, const bw_class *cls, bool mutable) {
    const bw_object *wrapper = (const bw_object *)o;
    int refused = mutable ? BW_ENDED | BW_CONST : BW_ENDED;
    arg->object = o;
    if (Py_TYPE(o) != cls->type) return (arg->p = bw_as_base(o, cls, refused)) != NULL;
    arg->p = wrapper->address;
    return !(wrapper->flags & refused) && (!wrapper->node || wrapper->node->state == BW_LIVE);
}

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
