/* Lets Python's collector find a cycle that runs through native objects and a peer.

   For one full collection, each node of a survey has a mirror, whose reference count is made up to
   match its holds and links. Wrappers report their mirrors, and a mirror reports its peer's object.
   If the collector finds a mirror unreachable, they all stop reporting. What they led to then seems
   to have been brought back to life, and is spared for the graph to destroy in its own order. */
#include "bw_graph_core.h"
#include "bw_python_core.h"

typedef struct mirror_link {
    PyObject *to;
    struct mirror_link *next;
} mirror_link;

typedef struct mirror {
    PyObject_HEAD mirror_link *links;
    /* Of its gripped peer, or 0. */
    uintptr_t token;
    /* How much of its reference count is made up. */
    Py_ssize_t pretended;
    bool is_unreachable;
} mirror;

PyTypeObject *bw_mirror_type;

static mirror **mirrors;
static size_t mirror_count, mirror_capacity;
static bool are_reporting;

static void pretend(mirror *own, size_t references) {
    own->pretended += (Py_ssize_t)references;
    Py_SET_REFCNT(own, Py_REFCNT(own) + (Py_ssize_t)references);
}

static void add_mirror(size_t holds, bool is_rooted, bw_peer *peer) {
    if (mirror_count == mirror_capacity) {
        mirror_capacity = 2 * mirror_capacity + 16;
        mirrors = realloc(mirrors, mirror_capacity * sizeof *mirrors);
    }
    mirror *own = (mirror *)PyType_GenericAlloc(bw_mirror_type, 0);
    if (!mirrors || !own) bw_give_up();
    own->token = peer ? bw_token(peer) : 0;
    pretend(mirrors[mirror_count++] = own, holds + is_rooted);
}

static void add_link(uint32_t from, uint32_t to) {
    mirror_link *link = bw_allocate(sizeof *link);
    *link = (mirror_link){(PyObject *)mirrors[to - 1], mirrors[from - 1]->links};
    mirrors[from - 1]->links = link;
    pretend(mirrors[to - 1], 1);
}

void bw_begin_survey(void) {
    if (mirrors || !bw_has_peers()) return;
    bw_survey(&(bw_surveyor){add_mirror, add_link, NULL});
    are_reporting = mirrors != NULL;
}

void bw_end_survey(void) {
    mirror **all = mirrors;
    size_t count = mirror_count;
    are_reporting = false;
    mirrors = NULL;
    mirror_count = mirror_capacity = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i]->is_unreachable) bw_abandon(all[i]->token);
        for (mirror_link *link; (link = all[i]->links); free(link)) all[i]->links = link->next;
        Py_SET_REFCNT(all[i], Py_REFCNT(all[i]) - all[i]->pretended);
        all[i]->token = 0;
        Py_DECREF(all[i]);
    }
    free(all);
}

int bw_traverse(PyObject *wrapper, visitproc visit, void *arg) {
    uint32_t lead = are_reporting ? bw_lead_of(((bw_object *)wrapper)->node) : 0;
    if (lead) Py_VISIT(mirrors[lead - 1]);
    Py_VISIT(Py_TYPE(wrapper));
    return 0;
}

static int mirror_traverse(PyObject *self, visitproc visit, void *arg) {
    const mirror *own = (mirror *)self;
    Py_VISIT(Py_TYPE(self));
    if (!are_reporting) return 0;
    /* That accounts for the one reference that it really has. */
    Py_VISIT(self);
    for (const mirror_link *link = own->links; link; link = link->next) Py_VISIT(link->to);
    const bw_peer *peer = bw_peer_by(own->token);
    if (peer && bw_lead_of(peer->node)) Py_VISIT((PyObject *)peer->host);
    return 0;
}

static void mirror_finalize(PyObject *self) {
    ((mirror *)self)->is_unreachable = true;
    are_reporting = false;
}

static void mirror_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    PyObject_GC_Del(self);
    Py_DECREF(bw_mirror_type);
}

static PyType_Slot mirror_slots[] = {
    BW_SLOT(Py_tp_traverse, mirror_traverse),
    BW_SLOT(Py_tp_finalize, mirror_finalize),
    BW_SLOT(Py_tp_dealloc, mirror_dealloc),
    {0},
};

PyType_Spec bw_mirror_spec = {
    "_Mirror", sizeof(mirror), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, mirror_slots};
