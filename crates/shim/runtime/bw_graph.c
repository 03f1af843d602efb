/* How objects enter the graph: as owned, as borrowed, or as views. */
#include <stdlib.h>
#include <string.h>

#include "bw_graph_core.h"

/* Sets the targets of a class's views apart from its objects. */
#define TARGET 0x40000000u

/* An object that many roots return gets a node for each. A search gives up after this many, which
   is harmless, because a kill reaches them all. */
enum { MOST_ALIASES_SEARCHED = 8 };

bw_node *bw_new_owned(bw_identity identity, void *object, bw_destructor destroy) {
    bw_node *node = new_node(identity);
    node->flags = BW_OWNED;
    node->object = object;
    node->destroy = destroy;
    return node;
}

bw_node *bw_own(bw_identity identity, void *object, bw_destructor destroy) {
    bw_lock();
    bw_node *node = bw_new_owned(identity, object, destroy);
    bw_unlock();
    return node;
}

bw_node *bw_find(bw_identity identity) {
    bw_lock();
    bw_node *node = first_owner(identity);
    if (node) held(node);
    bw_unlock();
    return node;
}

bw_node *bw_lend_argument(bw_identity identity) {
    bw_lock();
    bw_node *node = first_owner(identity);
    /* A closed object may still be passed to its own overrides, which must not find it closed. */
    node = node && node->state == BW_LIVE ? held(node) : new_node(identity);
    if (!is_owned(node)) node->marks |= BW_PASSED;
    bw_unlock();
    return node;
}

static void free_text(void *slice) {
    bw_slice_release(slice);
    free(slice);
}

bw_node *bw_text(const char *data, size_t size, bool shared) {
    if (!size) data = ""; /* An empty view may be null, which `memcpy` forbids. */
    uint64_t hash = bw_text_key(data, size);
    bw_lock();
    bw_node *node = shared ? bw_bucket(hash) : NULL;
    while (node && !(node->identity.family == BW_TEXT && node->hash == hash && node->key == size &&
                     !memcmp(node->identity.address, data, size))) {
        node = node->next_alike;
    }
    if (node) {
        node->holds++;
    } else {
        bw_slice *slice = bw_allocate(sizeof *slice + size + 1);
        char *copy = memcpy(slice + 1, data, size);
        copy[size] = '\0';
        *slice = (bw_slice){.data = copy, .size = size};
        node = bw_new_node((bw_identity){copy, BW_TEXT, BW_TEXT}, hash);
        node->flags = BW_OWNED;
        node->key = size;
        node->object = slice;
        node->destroy = free_text;
        if (!shared) bw_unlist(node);
    }
    bw_unlock();
    return node;
}

static void free_error(void *error) { ((bw_error *)error)->release(error); }

bw_node *bw_own_error(bw_error *error) {
    return bw_own((bw_identity){error, BW_HOST_VALUE, BW_HOST_VALUE}, error, free_error);
}

void bw_hold(bw_node *node) {
    bw_lock();
    held(node);
    bw_unlock();
}

void bw_release(bw_node *node, void *storage, bw_destructor free_storage) {
    bw_work work = {NULL};
    bw_lock();
    if (storage) {
        node->storage = storage;
        node->free_storage = free_storage;
    }
    node->holds--;
    bw_consider(&work, node);
    bw_finish(&work);
}

/* Whether a walk may drop this node from its chain: it has a source, and no other edge that might
   lead to the true owner. */
static bool can_skip(const bw_node *node) {
    return node->source && node->out == node->source && !node->source->next_out;
}

void bw_set_source(bw_node *node, bw_node *giver, bw_relation relation, uint64_t key) {
    inherit_state(node, giver);
    if (!can_link(giver)) return;
    if (relation == BW_SIBLING && can_skip(giver)) giver = giver->source->to;
    while (relation == BW_PARENT && can_skip(giver)) giver = giver->source->to;
    node->source = bw_add_edge(node, giver, relation == BW_PART ? BW_EDGE_PART : BW_EDGE_SOURCE, 0);
    node->root = giver->root;
    node->key = key;
}

/* Only the keys of its own source say where an object is. */
static void add_key(bw_node *node, const bw_node *giver, uint64_t key) {
    if (!key || !node->source || node->source->to != giver) return;
    if (node->key && node->key != key) node->flags |= BW_MANY_KEYS;
    node->key = key;
}

static bw_node *borrow(bw_identity identity, bw_node *source, bw_relation relation, uint64_t key) {
    bw_node *node = first_alike(identity);
    for (int searched = 1; node && !is_owner(node); searched++) {
        bool is_free = !node->source && !(node->marks & BW_PASSED);
        if (node->state == BW_LIVE && (source ? node->root == source->root : is_free)) break;
        node = searched < MOST_ALIASES_SEARCHED ? next_alike(node) : NULL;
    }
    if (node) {
        held(node)->flags |= BW_KNOWN;
        add_key(node, source, key);
    } else {
        node = new_node(identity);
        if (source) bw_set_source(node, source, relation, key);
        /* With no owner to end its keeps, it must take none. */
        if (source && !node->source) node->flags |= BW_DESTROYED;
    }
    return node;
}

bw_node *bw_borrow(bw_identity identity, bw_node *source, bw_relation relation, uint64_t key) {
    bw_work work = {NULL};
    bw_lock();
    bw_node *node = borrow(identity, source, relation, key);
    /* What had this address before has gone, though no call may have said so. */
    if (relation == BW_NEW && !(node->flags & BW_KNOWN)) empty_pocket(&work, node);
    bw_finish(&work);
    return node;
}

void bw_attach(bw_node *view, bw_node *source, bw_relation relation, uint64_t key) {
    bw_lock();
    if (can_link(view)) bw_set_source(view, source, relation, key);
    bw_unlock();
}

void bw_attach_pointer(bw_node *view, bw_node *source, bw_relation relation, uint64_t key) {
    bw_identity identity = {NULL, view->identity.family | TARGET, view->identity.type};
    memcpy(&identity.address, view->object, sizeof identity.address);
    if (!identity.address) {
        bw_attach(view, source, relation, key);
        return;
    }
    bw_work work = {NULL};
    bw_lock();
    bw_node *target = borrow(identity, can_skip(source) ? acted_on(source) : source, relation, key);
    target->flags |= BW_TARGET;
    if (can_link(view)) bw_set_source(view, target, BW_PART, 0);
    target->holds--;
    bw_consider(&work, target);
    bw_finish(&work);
}
