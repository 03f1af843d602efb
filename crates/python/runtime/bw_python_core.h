/* What the run-time's own files share. */
#ifndef BW_PYTHON_CORE_H
#define BW_PYTHON_CORE_H

#include "bw_answer.h"

/* How much an argument may differ from its parameter. Overloads are tried at each in turn. */
typedef enum bw_leniency { BW_EXACT, BW_CONVERTING, BW_CONSTRUCTING } bw_leniency;

/* Only `BW_RAISED` has set an exception. The rest go from the least to the most telling. */
typedef enum bw_verdict {
    BW_OK,
    BW_WRONG_TYPE,
    BW_OUT_OF_RANGE,
    BW_HAS_NUL,
    BW_TOO_LONG,
    BW_TOO_SHORT,
    BW_IS_CONST,
    BW_NOT_OWNED,
    BW_IS_PROTECTED,
    BW_CELL_IN_USE,
    BW_HAS_ENDED,
    BW_RAISED
} bw_verdict;

/* Sets `arg->temporary` to whatever `arg` points into, also on failure. */
bw_verdict bw_convert(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg);
bw_verdict bw_convert_value(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg);
bw_verdict bw_convert_buffer(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg);
bw_verdict bw_convert_variant(const bw_param *param, PyObject *o, bw_arg *arg);
bw_verdict bw_convert_cell(const bw_param *param, PyObject *o, bw_leniency leniency, bw_arg *arg);

/* Finds an object's address. No Python code may run between this and the call, since it could close
   the object. */
bw_verdict bw_resolve(const bw_param *param, bw_arg *arg);

/* Gives a cell's number its lasting address. */
void bw_bind_cell(const bw_param *param, bw_arg *arg);
/* Whether the callee has written past that number. */
bool bw_has_overflowed(const bw_param *param, PyObject *ref);
PyObject *bw_new_ref(void);
/* Fixes a cell's type, and gives a hold on the node that keeps its number alive. */
bw_node *bw_keep_cell(PyObject *ref);

/* Copies a buffer back into the list that it was made from. */
bool bw_write_back(const bw_param *param, const bw_arg *arg);

/* The bytes of a number of any type. */
typedef union bw_number {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f;
    double d;
} bw_number;

static inline bool bw_is_number(const bw_param *param) { return param->kind <= BW_ENUM; }
void bw_store_number(const bw_param *param, const bw_arg *value, void *address);
PyObject *bw_load_number(const bw_param *param, const void *address);
PyObject *bw_decode(const void *data, size_t size);
PyObject *bw_constant_value(const bw_constant *constant, bw_enum *of_enum);

/* Raises for an argument that `bw_convert` refused. `what` is such as "f() argument 'x'". */
void bw_complain(PyObject *what, const bw_param *param, PyObject *o, bw_verdict verdict);

/* Calls the first overload that takes one argument without constructing it. Null with no exception
   if there is none. */
PyObject *bw_try(const bw_function *function, PyObject *argument);

/* Whether a function's one overload would take these arguments. Raises if not. */
bool bw_accepts(const bw_function *function, PyObject *self, PyObject *const *args,
                Py_ssize_t count);

static inline PyObject *bw_enter(const bw_function *function, PyObject *self, PyObject *const *args,
                                 Py_ssize_t count) {
    return ((bw_entry *)(void (*)(void))function->method.ml_meth)(self, args, count, NULL);
}

/* Calls a class's constructor for a subclass. */
PyObject *bw_construct(const bw_function *constructor, bw_peer *heir, PyObject *const *args,
                       Py_ssize_t count, PyObject *keywords);

/* Takes over the caller's hold on a node, and gives the wrapper that it has or else a new one. */
PyObject *bw_wrap(bw_node *node, uint32_t type, void *address, uint8_t flags);
/* A cell for a number in the library's memory. It takes over the caller's hold on the node. */
PyObject *bw_live_cell(const bw_param *number, void *address, bw_node *node);
/* A copy of a plain struct. */
PyObject *bw_copy_of(bw_class *cls, const void *address);

/* Gives the wrapper of a subclass its native object, and a peer if it needs one. */
int bw_initialise(PyObject *self, PyObject *args, PyObject *keywords);
/* The overrides that a subclass has. Null with an exception if it has the wrong ones. */
const bw_table *bw_table_for(bw_class *cls, PyTypeObject *type);

extern const bw_runtime bw_python;
/* Gives a hold on the node of a callable's peer. */
bw_node *bw_callable_node(const bw_class *cls, PyObject *callable);
PyObject *bw_shut_down(PyObject *self, PyObject *args);

/* These go around a full collection. */
void bw_begin_survey(void);
void bw_end_survey(void);
int bw_traverse(PyObject *wrapper, visitproc visit, void *arg);
extern PyTypeObject *bw_mirror_type;
extern PyType_Spec bw_mirror_spec;

void bw_drop_reference(void *object);

/* A node that holds a reference to `owner`, whose memory is at `address`. */
bw_node *bw_host_node(void *address, PyObject *owner);

extern PyTypeObject *bw_object_type, *bw_ref_type, *bw_array_type;
extern PyType_Spec bw_object_spec, bw_ref_spec, bw_array_spec;
extern PyMethodDef bw_close_method;
extern PyObject *bw_support;

PyTypeObject *bw_make_type(const PyType_Spec *spec, const char *module, PyObject *bases);
void bw_dealloc(PyObject *wrapper);
/* What `close()` does. */
void bw_end(bw_object *wrapper);
bool bw_make_class(bw_class *cls);
bw_node *bw_ref_node(PyObject *ref);
PyObject *bw_builtin_error(int kind);
/* Raises an exception just as it was raised before. */
void bw_raise_again(PyObject *exception);

/* Slots are function pointers in `void *`, which ISO C doesn't promise and CPython needs. */
#define BW_SLOT(slot, function) {slot, (void *)function}

#endif
