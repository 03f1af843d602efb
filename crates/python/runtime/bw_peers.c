/* Peers, and the GIL: who has it around a call that may call back, and as the interpreter ends. */
#include "bw_python_core.h"

/* Whether one of the library's threads was still in a callback when the interpreter began to end.
 */
static bool is_stuck;

void bw_arrive_unexpected(bw_guest *guest) {
    guest->state = PyGILState_Ensure();
    PyErr_Fetch(&guest->pending[0], &guest->pending[1], &guest->pending[2]);
}

void bw_leave_unexpected(bw_guest *guest) {
    if (guest->pending[0]) PyErr_Restore(guest->pending[0], guest->pending[1], guest->pending[2]);
    PyGILState_Release(guest->state);
}

static void visit_python(bw_destructor task, void *data) {
    bw_guest guest;
    bw_arrive(&guest, bw_outer_of(&bw_the_stack));
    task(data);
    bw_leave(&guest);
}

void bw_drop_reference(void *object) { Py_XDECREF((PyObject *)object); }

static void grip(bw_peer *peer, bool is_gripped) {
    if (!is_gripped) return;
    if (peer->host && !Py_REFCNT((PyObject *)peer->host)) peer->host = NULL;
    Py_XINCREF((PyObject *)peer->host);
}

/* It may join a thread that is waiting for the GIL. */
static void destroy_unlocked(bw_destructor destructor, void *object) {
    if (is_stuck) return;
    bw_outer outer;
    bw_open_outer(&outer, BW_DESTROYS, NULL);
    outer.host = PyEval_SaveThread();
    destructor(object);
    bw_close_call(&outer, NULL);
}

static void report(void *error) {
    bw_guest guest = {0};
    PyErr_Fetch(&guest.pending[0], &guest.pending[1], &guest.pending[2]);
    bw_raise_again((PyObject *)((bw_error *)error)->object);
    PyErr_WriteUnraisable(*bw_module.root);
    PyErr_Restore(guest.pending[0], guest.pending[1], guest.pending[2]);
}

static int do_chores(void *Py_UNUSED(data)) {
    bw_do_chores(NULL);
    return 0;
}

/* If the interpreter has no room for it, the next full collection does them. */
static void wake(void) {
    if (!bw_is_shut()) Py_AddPendingCall(do_chores, NULL);
}

const bw_runtime bw_python = {{grip, bw_drop_reference, NULL, bw_postpone, destroy_unlocked},
                              visit_python,
                              report,
                              wake,
                              NULL};

PyObject *bw_shut_down(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    PyThreadState *thread = PyEval_SaveThread();
    bool have_all_left = bw_shut();
    PyEval_RestoreThread(thread);
    is_stuck = !have_all_left;
    Py_RETURN_NONE;
}

/* Each look-up of a method makes a new object, which must still be the same function pointer. */
static uintptr_t key_of(PyObject *callable) {
    if (PyMethod_Check(callable)) {
        return (uintptr_t)PyMethod_GET_SELF(callable) ^ (uintptr_t)PyMethod_GET_FUNCTION(callable)
                                                            << 1;
    }
    if (!PyCFunction_Check(callable)) return (uintptr_t)callable;
    const PyCFunctionObject *function = (PyCFunctionObject *)callable;
    return (uintptr_t)function->m_self ^ (uintptr_t)function->m_ml << 1;
}

static bool are_one(PyObject *a, PyObject *b) {
    if (PyMethod_Check(a) && PyMethod_Check(b)) return PyMethod_GET_SELF(a) == PyMethod_GET_SELF(b);
    if (!PyCFunction_Check(a) || !PyCFunction_Check(b)) return a == b;
    return ((PyCFunctionObject *)a)->m_self == ((PyCFunctionObject *)b)->m_self;
}

bw_node *bw_callable_node(const bw_class *cls, PyObject *callable) {
    uintptr_t key = cls->is_pointer ? key_of(callable) : 0;
    bw_node *node;
    for (size_t skipped = 0; key && (node = bw_find_callable(key, cls->number, skipped));
         skipped++) {
        if (are_one(node->peer->host, callable)) return node;
        bw_release(node, NULL, NULL);
    }
    bw_peer *peer = bw_start_peer(&bw_python, &cls->callable.table);
    peer->host = Py_NewRef(callable);
    peer->context = peer;
    return bw_own_callable(peer, key, cls->number);
}

/* Whether a call under the name that all overloads share is meant for this one's override. It is
   not if that override makes it, as `super().put(x)` in `put_int`. */
static bool is_for_override(PyObject *self, const char *alone) {
    PyObject *method = PyObject_GetAttrString((PyObject *)Py_TYPE(self), alone);
    bool is_overridden = method && !Py_IS_TYPE(method, &PyMethodDescr_Type);
    Py_XDECREF(method);
    PyErr_Clear();
    PyFrameObject *frame = is_overridden ? PyEval_GetFrame() : NULL;
    if (!frame) return is_overridden;
    PyCodeObject *code = PyFrame_GetCode(frame);
    bool is_inside = PyUnicode_CompareWithASCIIString(code->co_name, alone) == 0;
    Py_DECREF(code);
    return !is_inside;
}

__attribute__((noinline)) void bw_open_call(bw_outer *outer, const bw_overload *overload,
                                            const bw_arg *args, int arity) {
    const bw_node *own = overload->selector ? bw_tracked(args[0].object) : NULL;
    /* Python has looked for an override already, or was asked for the base's method. */
    bool is_for_base =
        own && own->peer && own->peer->host == args[0].object &&
        (!overload->alone || args[0].size || !is_for_override(args[0].object, overload->alone));
    bool may_wait = overload->is_blocking || bw_leads_to_peer(&bw_library);
    bw_open_outer(outer, overload->manner, __builtin_frame_address(0));
    if (is_for_base) bw_bypass(outer, own->peer, overload->selector - 1);
    for (int i = 0; i < arity; i++) {
        const bw_param *param = &overload->params[i];
        if (param->kind == BW_CALLBACK) may_wait |= args[i].p != NULL;
        if (param->kind != BW_OBJECT || param->form != BW_VALUE || !args[i].object) continue;
        const bw_object *wrapper = (bw_object *)args[i].object;
        bw_add_party(outer, wrapper->node, wrapper->address);
        may_wait |= wrapper->node && bw_leads_to_peer(wrapper->node);
    }
    if (may_wait) outer->host = PyEval_SaveThread();
}

void bw_close_call(bw_outer *outer, const bw_error *error) {
    if (outer->host) PyEval_RestoreThread(outer->host);
    bw_close_outer(outer, error);
}

PyObject *bw_end_call(bw_outer *outer, PyObject *result) {
    bw_error *deferred = bw_settle_outer(outer);
    if (!deferred) return result;
    PyErr_Clear();
    Py_XDECREF(result);
    return bw_raise(deferred);
}
