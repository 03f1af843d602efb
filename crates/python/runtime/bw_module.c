/* Builds the package from the generated tables. */
#include "bw_python_core.h"

PyObject *bw_support;

PyTypeObject *bw_make_type(const PyType_Spec *spec, const char *module, PyObject *bases) {
    /* Before 3.11 a type goes on pointing into its spec's name, so this one is never freed. */
    char *name = PyMem_Malloc(strlen(module) + strlen(spec->name) + 2);
    if (!name) return (PyTypeObject *)PyErr_NoMemory();
    sprintf(name, "%s.%s", module, spec->name);
    PyType_Spec named = *spec;
    named.name = name;
    PyObject *type = PyType_FromSpecWithBases(&named, bases);
    PyObject *done =
        type ? PyObject_CallMethod(bw_support, "place", "Oss", type, module, spec->name) : NULL;
    if (!done) return NULL;
    Py_DECREF(done);
    /* The interpreter specialises calls only of immutable types. */
    ((PyTypeObject *)type)->tp_flags |= Py_TPFLAGS_IMMUTABLETYPE;
    return (PyTypeObject *)type;
}

static bool append(PyObject *list, PyObject *item) {
    bool added = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return added;
}

static bool make_enum(bw_enum *type) {
    PyObject *members = PyList_New(0);
    for (const bw_enumerator *e = type->enumerators; members && e->name; e++) {
        PyObject *pair = type->is_signed
                             ? Py_BuildValue("sL", e->name, (long long)e->value)
                             : Py_BuildValue("sK", e->name, (unsigned long long)e->value);
        if (!append(members, pair)) Py_CLEAR(members);
    }
    type->shown =
        PyObject_CallMethod(bw_support, "enumeration", "sszNiii", type->module, type->name,
                            type->doc, members, type->is_signed, type->bits, type->closed);
    return type->shown &&
           (type->by_value = PyObject_GetAttrString(type->shown, "_value2member_map_"));
}

static bool make_variant(bw_variant *type) {
    type->shown =
        PyObject_CallMethod(bw_support, "variant", "ssz", type->module, type->name, type->doc);
    for (bw_case *each = type->cases; type->shown && each->name; each++) {
        PyObject *fields = PyList_New(0);
        for (int i = 0; fields && i < each->count; i++) {
            if (!append(fields, PyUnicode_FromString(each->fields[i].param.name))) Py_CLEAR(fields);
        }
        each->type = PyObject_CallMethod(bw_support, "case", "OszN", type->shown, each->name,
                                         each->doc, fields);
        if (!each->type) return false;
    }
    return type->shown != NULL;
}

static PyObject *read_variable(PyObject *capsule, PyObject *Py_UNUSED(args)) {
    return bw_get(NULL, PyCapsule_GetPointer(capsule, NULL));
}

static PyObject *write_variable(PyObject *capsule, PyObject *value) {
    return bw_set(NULL, value, PyCapsule_GetPointer(capsule, NULL)) < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *make_variable(bw_property *property) {
    static PyMethodDef read = {"read", read_variable, METH_NOARGS, NULL};
    static PyMethodDef write = {"write", write_variable, METH_O, NULL};
    PyObject *capsule = PyCapsule_New(property, NULL, NULL);
    if (!capsule) return NULL;
    PyObject *variable =
        PyObject_CallMethod(bw_support, "Variable", "NNz", PyCFunction_New(&read, capsule),
                            PyCFunction_New(&write, capsule), property->definition.doc);
    Py_DECREF(capsule);
    return variable;
}

static PyObject *make_function(const bw_member *member) {
    bw_function *function = (bw_function *)member->data;
    if (function->bound) return PyDescr_NewMethod(member->cls->type, &function->method);
    if (member->cls) return PyCFunction_New(&function->method, NULL);
    PyObject *module = PyModule_GetNameObject(*member->module);
    PyObject *made = module ? PyCFunction_NewEx(&function->method, *member->module, module) : NULL;
    Py_XDECREF(module);
    return made;
}

static PyObject *make_member(const bw_member *member) {
    void *data = (void *)member->data;
    switch (member->kind) {
    case BW_NAMESPACE:
        *(PyObject **)data =
            PyObject_CallMethod(bw_support, "namespace", "Os", *member->module, member->name);
        return Py_XNewRef(*(PyObject **)data);
    case BW_SHOWN: return Py_NewRef(*(PyObject **)data);
    case BW_BUILTIN: return PyMapping_GetItemString(PyEval_GetBuiltins(), data);
    case BW_ARRAY: return Py_NewRef((PyObject *)bw_array_type);
    case BW_ANY_CALLABLE: return PyObject_GetAttrString(bw_support, "Callable");
    case BW_PANIC: return PyObject_GetAttrString(bw_support, "Panic");
    case BW_REF: return Py_NewRef((PyObject *)bw_ref_type);
    case BW_CONSTANT: return bw_constant_value(data, member->of_enum);
    case BW_FUNCTION: return make_function(member);
    case BW_PROPERTY: return PyDescr_NewGetSet(member->cls->type, data);
    case BW_VARIABLE: return make_variable(data);
    case BW_CLOSE: return PyDescr_NewMethod(member->cls->type, &bw_close_method);
    case BW_END_OF_MEMBERS: break;
    }
    return NULL;
}

/* Only a metaclass sees an assignment to a class's attribute. A class is given one after the fact,
   since a spec can't name it before 3.12. */
static bool watch_assignments(const bw_class *cls) {
    PyObject *metaclass = PyObject_GetAttrString(bw_support, "WithVariables");
    for (bw_class *const *other = bw_module.classes; metaclass && *other; other++) {
        if (PyType_IsSubtype((*other)->type, cls->type))
            Py_SET_TYPE((*other)->type, (PyTypeObject *)Py_NewRef(metaclass));
    }
    Py_XDECREF(metaclass);
    return metaclass != NULL;
}

static bool add_member(const bw_member *member) {
    const bw_class *cls = member->cls;
    PyObject *value = make_member(member), *done = NULL;
    if (!value) return false;
    bool ok = true;
    if (cls) {
        ok = PyDict_SetItemString(cls->type->tp_dict, member->name, value) == 0 &&
             (member->kind != BW_VARIABLE || watch_assignments(cls));
        PyType_Modified(cls->type);
        if (ok && cls->exception)
            ok = (done = PyObject_CallMethod(bw_support, "forward", "OsO", cls->shown, member->name,
                                             value));
    } else if (member->kind == BW_VARIABLE) {
        ok = (done = PyObject_CallMethod(bw_support, "add_variable", "OsO", *member->module,
                                         member->name, value));
    } else {
        ok = PyModule_AddObjectRef(*member->module, member->name, value) == 0;
    }
    Py_XDECREF(done);
    Py_DECREF(value);
    return ok;
}

static bool make_types(void) {
    /* A reload keeps them, since objects of these types may be alive. */
    static bool made;
    bool ok = true;
    if (made) return true;
    for (long i = 0; ok && i < BW_SMALL_INTS; i++) ok = (bw_small_ints[i] = PyLong_FromLong(i));
    for (bw_class *const *each = bw_module.classes; ok && *each; each++) ok = bw_make_class(*each);
    for (bw_enum *const *each = bw_module.enums; ok && *each; each++) ok = make_enum(*each);
    for (bw_variant *const *each = bw_module.variants; ok && *each; each++)
        ok = make_variant(*each);
    return made = ok;
}

/* A full collection also frees the cycles that run through native objects. */
static PyObject *around_collection(PyObject *Py_UNUSED(self), PyObject *args) {
    PyObject *phase, *info;
    if (!PyArg_ParseTuple(args, "UO!", &phase, &PyDict_Type, &info)) return NULL;
    PyObject *generation = PyDict_GetItemString(info, "generation");
    bool is_full = generation && PyLong_AsLong(generation) == 2;
    if (is_full && !PyUnicode_CompareWithASCIIString(phase, "start")) {
        bw_do_chores(NULL);
        bw_review(NULL);
        bw_begin_survey();
    } else if (is_full) {
        bw_end_survey();
        bw_collect();
    }
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static bool add_type(PyObject *module, PyTypeObject **type, const PyType_Spec *spec) {
    if (!*type) *type = bw_make_type(spec, bw_module.name, NULL);
    return *type && PyModule_AddObjectRef(module, spec->name, (PyObject *)*type) == 0;
}

static PyObject *install(PyObject *native, PyObject *args) {
    static PyMethodDef hook = {"around_collection", around_collection, METH_VARARGS, NULL};
    static PyMethodDef shut_down = {"shut_down", bw_shut_down, METH_NOARGS, NULL};
    PyObject *package, *support;
    if (!PyArg_ParseTuple(args, "O!O", &PyModule_Type, &package, &support)) return NULL;
    Py_XSETREF(*bw_module.root, Py_NewRef(package));
    Py_XSETREF(bw_support, Py_NewRef(support));
    bool ok = add_type(native, &bw_object_type, &bw_object_spec) &&
              add_type(native, &bw_ref_type, &bw_ref_spec) &&
              add_type(native, &bw_array_type, &bw_array_spec) &&
              add_type(native, &bw_mirror_type, &bw_mirror_spec) && make_types();
    for (const bw_member *member = bw_module.members; ok && member->kind; member++)
        ok = add_member(member);
    return ok ? PyObject_CallMethod(support, "start", "ONN", bw_array_type,
                                    PyCFunction_New(&hook, NULL), PyCFunction_New(&shut_down, NULL))
              : NULL;
}

static PyMethodDef functions[] = {
    {"install", install, METH_VARARGS, "install(package, support, /)\n--\n\nFills the package."},
    {0},
};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_size = -1,
                                     .m_methods = functions};
    return PyModule_Create(&definition);
}
