/* Python's subclasses: which methods each overrides, and how its objects get their native half. */
#include "bw_python_core.h"

/* One set of overrides of one class. It is never freed, since native objects may outlast a type. */
typedef struct bw_overrides {
    struct bw_overrides *next;
    /* For each slot, the name that it is overridden under, or null. */
    PyObject **names;
    bw_table table;
    bw_slot slots[];
} bw_overrides;

bw_peer *bw_heir;

static PyObject *keys_of(bw_override *override) {
    if (override->keys) return override->keys;
    PyObject *keys = PyList_New(0);
    for (const char *const *name = override->names; keys && *name; name++) {
        PyObject *key = PyUnicode_InternFromString(*name);
        if (!key || PyList_Append(keys, key) < 0) Py_CLEAR(keys);
        Py_XDECREF(key);
    }
    return override->keys = keys;
}

/* The first of its names for which a subclass has something of its own, or null. */
static PyObject *overriding_name(bw_override *override, const bw_class *cls, PyTypeObject *type) {
    PyObject *keys = keys_of(override), *bases = type->tp_mro;
    for (Py_ssize_t i = 0; keys && i < PyList_GET_SIZE(keys); i++) {
        PyObject *key = PyList_GET_ITEM(keys, i);
        for (Py_ssize_t depth = 0; depth < PyTuple_GET_SIZE(bases); depth++) {
            PyTypeObject *base = (PyTypeObject *)PyTuple_GET_ITEM(bases, depth);
            if (!base->tp_dict || !PyDict_GetItem(base->tp_dict, key)) continue;
            if (PyType_IsSubtype(cls->type, base)) break;
            return key;
        }
    }
    return NULL;
}

static bool check_slot(const bw_virtual *slot, const PyObject *name, const PyTypeObject *type) {
    if (slot->complaint && slot->is_refused == (name != NULL) && !PyErr_Occurred()) {
        PyErr_Format(PyExc_TypeError, name ? "%s %s" : "%s %s, as %s()", type->tp_name,
                     slot->complaint, slot->override->names[0]);
    }
    return !PyErr_Occurred();
}

static bw_overrides *new_table(const bw_class *cls, PyTypeObject *type, size_t count) {
    size_t size = sizeof(bw_overrides) + count * sizeof(bw_slot);
    bw_overrides *made = PyMem_RawCalloc(1, size + count * sizeof(PyObject *));
    if (!made) return (bw_overrides *)PyErr_NoMemory();
    made->names = (PyObject **)(void *)((char *)made + size);
    made->table.size = sizeof(bw_table) + count * sizeof(bw_slot);
    for (size_t i = 0; i < count; i++) {
        const bw_virtual *slot = &cls->virtuals[i];
        made->names[i] = overriding_name(slot->override, cls, type);
        made->slots[i] = made->names[i] ? slot->override->slot : NULL;
        if (check_slot(slot, made->names[i], type)) continue;
        PyMem_RawFree(made);
        return NULL;
    }
    return made;
}

const bw_table *bw_table_for(bw_class *cls, PyTypeObject *type) {
    /* No two types have one version, and a type gets a new one whenever it changes. */
    if (type->tp_version_tag && type->tp_version_tag == cls->last_version) {
        return &cls->last_table->table;
    }
    size_t count = 0;
    while (cls->virtuals[count].override) count++;
    bw_overrides *made = new_table(cls, type, count), *known = cls->tables;
    if (!made) return NULL;
    while (known && memcmp(known->names, made->names, count * sizeof(PyObject *))) {
        known = known->next;
    }
    if (known) {
        PyMem_RawFree(made);
    } else {
        made->next = cls->tables;
        known = cls->tables = made;
    }
    cls->last_table = known;
    cls->last_version = type->tp_version_tag;
    return &known->table;
}

static PyObject *name_in(const bw_table *table, const bw_override *override) {
    if (!override->names[1]) return PyList_GET_ITEM(override->keys, 0);
    const bw_overrides *own = (const void *)((char *)table - offsetof(bw_overrides, table));
    size_t index = 0;
    while (own->slots[index] != override->slot) index++;
    return own->names[index];
}

/* An override is its class's, as a special method is. */
static PyObject *ask_method(bw_override *override, const bw_table *table, PyObject **args,
                            size_t count) {
    PyTypeObject *type = Py_TYPE(args[0]);
    PyObject *name = name_in(table, override), *method = Py_XNewRef(_PyType_Lookup(type, name));
    if (!method) return PyErr_Format(PyExc_AttributeError, "%s has lost %R", type->tp_name, name);
    if (PyFunction_Check(method)) {
        override->last_function = method;
        override->last_version = type->tp_version_tag;
        override->last_table = type->tp_version_tag ? table : NULL;
        count++;
    } else {
        descrgetfunc bind = Py_TYPE(method)->tp_descr_get;
        if (bind) Py_SETREF(method, bind(method, args[0], (PyObject *)type));
        args++;
    }
    PyObject *result = method ? PyObject_Vectorcall(method, args, count, NULL) : NULL;
    Py_XDECREF(method);
    return result;
}

PyObject *bw_find_and_ask(bw_override *override, const bw_table *table, PyObject **args,
                          int count) {
    PyObject *self = Py_NewRef(args[0]);
    size_t size = (size_t)count;
    PyObject *result =
        override->names
            ? ask_method(override, table, args, size)
            : PyObject_Vectorcall(self, args + 1, size | PY_VECTORCALL_ARGUMENTS_OFFSET, NULL);
    Py_DECREF(self);
    return result;
}

bw_object *bw_new_or_heir(bw_class *cls, const bw_peer *peer, bool needs_heir) {
    if (peer) return (bw_object *)Py_NewRef((PyObject *)peer->host);
    if (!needs_heir) return bw_new(cls);
    PyErr_Format(PyExc_TypeError, "only a subclass can call this constructor of %s, since %s",
                 cls->name, "it is protected or the class is abstract");
    return NULL;
}

void bw_inaugurate(bw_peer *peer, bw_destructor free_derived) {
    ((bw_object *)peer->host)->flags = BW_OWNER;
    bw_attach_peer(bw_track(peer->host), peer, free_derived);
}

static PyObject *construct_derived(PyObject *token, PyObject *const *args, Py_ssize_t count,
                                   PyObject *keywords) {
    bw_peer *peer = bw_peer_by((uintptr_t)PyLong_AsVoidPtr(token));
    return bw_construct(((bw_object *)peer->host)->cls->constructor, peer, args, count, keywords);
}

/* Makes a wrapper the owner of what another has just constructed. */
static void take_over(bw_object *wrapper, PyObject *made, bw_peer *peer) {
    bw_hold(wrapper->node = bw_track(made));
    wrapper->node->wrapper = wrapper;
    wrapper->address = ((bw_object *)made)->address;
    wrapper->flags = BW_OWNER;
    if (peer) bw_inaugurate(peer, NULL);
}

static PyObject *constructor_for(const bw_class *cls, const bw_peer *peer) {
    static PyMethodDef derived = BW_METHOD("__init__", construct_derived, NULL);
    if (!peer || !bw_types[cls->number].free_derived) {
        return PyCFunction_New(&cls->constructor->method, NULL);
    }
    PyObject *token = PyLong_FromVoidPtr((void *)bw_token(peer));
    PyObject *constructor = token ? PyCFunction_New(&derived, token) : NULL;
    Py_XDECREF(token);
    return constructor;
}

int bw_initialise(PyObject *self, PyObject *args, PyObject *keywords) {
    bw_object *wrapper = (bw_object *)self;
    bw_class *cls = wrapper->cls;
    if (wrapper->address || wrapper->node) {
        PyErr_Format(PyExc_TypeError, "this %s is already initialised", cls->name);
        return -1;
    }
    bw_peer *peer = NULL;
    if (cls->virtuals && Py_TYPE(self) != cls->type) {
        const bw_table *table = bw_table_for(cls, Py_TYPE(self));
        if (!table) return -1;
        peer = bw_start_peer(&bw_python, table);
        peer->host = self;
        peer->context = peer;
    }
    uintptr_t token = peer ? bw_token(peer) : 0;
    PyObject *constructor = constructor_for(cls, peer);
    PyObject *made = constructor ? PyObject_Call(constructor, args, keywords) : NULL;
    if (made && made != self && !wrapper->node) take_over(wrapper, made, peer);
    if (bw_peer_by(token) && !peer->node) bw_discard_peer(peer);
    Py_XDECREF(constructor);
    Py_XDECREF(made);
    return made ? 0 : -1;
}
