/* How objects get handles, and how those end. */
#include "bw_glue_core.h"

static const uint8_t untracked_state = BW_LIVE, closed_state = BW_CLOSED;

bw_handle bw_closed = {.state = &closed_state, .type = BW_NO_CLASS, .untracked_type = BW_NO_CLASS};

static bool is_class(uint32_t type) { return type < BW_HOST_VALUE; }

static bool is_skewed(void *address, uint32_t type) {
    for (; is_class(type) && bw_host_bases[type] != BW_NO_CLASS; type = bw_host_bases[type]) {
        const bw_cast *bases = bw_types[type].bases;
        if (bases[1].apply || bases->apply(address) != address) return true;
    }
    return false;
}

static bool inherits(uint32_t type, uint32_t base) {
    while (type != base && type != BW_NO_CLASS) type = bw_host_bases[type];
    return type == base;
}

/* Null unless the node is a subclass's. */
static bw_node *pin(bw_node *node) {
    if (!node || !node->peer || !is_class(node->identity.type)) return NULL;
    bw_node *own = bw_own((bw_identity){node, BW_HOST_VALUE, BW_HOST_VALUE}, NULL, NULL);
    bw_rely(own, node, BW_BELONGS);
    return own;
}

static void let_go(bw_node *node) {
    if (node) bw_release(node, NULL, NULL);
}

static void note_peer(bw_handle *handle, bw_node *node) {
    const bw_peer *peer = node->peer;
    if (!peer) return;
    handle->pin = pin(node);
    if (peer->is_callable || inherits(node->identity.type, handle->type)) {
        handle->peer = peer->index + 1;
    }
}

static void set_node(bw_handle *handle, bw_node *node) {
    handle->state = node ? &node->state : &untracked_state;
    atomic_store_explicit(&handle->node, node, memory_order_release);
    atomic_store_explicit(&handle->untracked_type, node ? BW_NO_CLASS : handle->type,
                          memory_order_relaxed);
}

bw_handle *bw_wrap(uint32_t type, void *address, uint32_t flags, bw_node *node) {
    bw_thread *thread = bw_this_thread();
    bw_handle *handle = bw_take_handle(thread);
    if (is_skewed(address, type)) flags |= BW_SKEWED;
    /* A thread that closes what it makes leaves no garbage. */
    if (!(flags & BW_PASSING)) {
        if (!thread->has_closed && bw_is_crowded()) flags |= BW_CROWDED;
        thread->has_closed = false;
    }
    handle->address = address;
    handle->type = type;
    handle->flags = flags;
    handle->thread = thread;
    handle->peer = 0;
    handle->pin = NULL;
    set_node(handle, node);
    if (node) note_peer(handle, node);
    return handle;
}

bw_node *bw_track(bw_handle *handle) {
    static pthread_mutex_t tracking = PTHREAD_MUTEX_INITIALIZER;
    if (!handle || handle->state == &closed_state) return NULL;
    if (bw_tracked(handle)) return bw_tracked(handle);
    /* Threads may share an object that they only read. */
    pthread_mutex_lock(&tracking);
    if (!bw_tracked(handle)) {
        bw_identity identity = bw_identify(handle->address, handle->type);
        set_node(handle, bw_own(identity, handle->address, bw_types[handle->type].free));
    }
    pthread_mutex_unlock(&tracking);
    return bw_tracked(handle);
}

bw_share *bw_share_of(bw_handle *handle) {
    bw_node *node = bw_track(handle);
    return node ? bw_share_out(node, bw_types[handle->type].share, handle->address) : NULL;
}

bw_handle *bw_made(uint32_t type, const void *address) {
    return address ? bw_wrap(type, (void *)address, BW_OWNER, NULL) : NULL;
}

/* The object as the most derived class whose wrapper is also one of `*type`. */
static void *narrowed(void *object, uint32_t *type) {
    for (const bw_cast *cast = bw_types[*type].derived; cast && cast->apply; cast++) {
        void *derived = bw_host_bases[cast->to] == *type ? cast->apply(object) : NULL;
        if (derived) {
            *type = cast->to;
            return narrowed(derived, type);
        }
    }
    return object;
}

bw_identity bw_recognise(void **address, uint32_t *type) {
    uint32_t exact = *type;
    void *whole = bw_most_derived(*address, &exact);
    bool is_inherited = inherits(exact, *type);
    *address = is_inherited ? whole : narrowed(*address, type);
    if (is_inherited) *type = exact;
    return bw_identify(whole, exact);
}

/* With no share, the host is its only owner. */
static bw_handle *take_over(uint32_t type, const void *address, bool is_const, bw_share *share) {
    if (!address) return NULL;
    void *shown = (void *)address;
    bw_destructor destroy = bw_types[type].free;
    bw_identity identity = bw_recognise(&shown, &type);
    /* The library may be giving up the last thing that keeps a peer from being collected. */
    bw_node *known = bw_has_peers() ? bw_find(identity) : NULL, *pinned = pin(known);
    bw_node *node =
        share ? bw_co_own(identity, share, false) : bw_claim(identity, (void *)address, destroy);
    bw_handle *handle = bw_wrap(type, shown, is_const ? BW_OWNER | BW_CONST : BW_OWNER, node);
    let_go(pinned);
    let_go(known);
    return handle;
}

bw_handle *bw_owned(uint32_t type, const void *address, bool is_const) {
    return take_over(type, address, is_const, NULL);
}

bw_handle *bw_co_owned(uint32_t type, const void *address, bool is_const, bw_share *share) {
    return take_over(type, address, is_const, share);
}

bw_handle *bw_callback(uint32_t type, const void *address) {
    void *callback = (void *)address;
    if (!callback) return NULL;
    bw_handle *handle = bw_wrap(type, callback, BW_OWNER, bw_own_callback(callback, type));
    const bw_peer *peer = bw_types[type].peer_of ? bw_types[type].peer_of(callback) : NULL;
    if (peer) handle->peer = peer->index + 1;
    return handle;
}

bw_handle *bw_borrowed(uint32_t type, const void *address, bool is_const, bw_handle *source,
                       bw_relation relation, uint64_t key) {
    if (!address) return NULL;
    void *shown = (void *)address;
    bw_identity identity = !is_class(type)       ? (bw_identity){shown, type, type}
                           : relation == BW_PART ? bw_identify(shown, type)
                                                 : bw_recognise(&shown, &type);
    if (relation == BW_PART && bw_is_const(source)) is_const = true;
    bw_node *node = bw_borrow(identity, bw_track(source), relation, key);
    return bw_wrap(type, shown, is_const ? BW_CONST : 0, node);
}

static void *duplicate(uint32_t type, const void *address, size_t count) {
    bw_layout layout = bw_types[type].layout();
    size_t size = layout.size * count;
    void *copy = bw_heap_take((bw_layout){size ? size : layout.align, layout.align});
    if (!copy) bw_give_up();
    return address ? memcpy(copy, address, size) : memset(copy, 0, size);
}

bw_handle *bw_copy_of(uint32_t type, const void *address, uint32_t flags) {
    void *copy = duplicate(type, address, 1);
    return bw_wrap(type, copy, flags, bw_own(bw_identify(copy, type), copy, bw_heap_give));
}

bw_handle *bw_copied(uint32_t type, const void *address) {
    return address ? bw_copy_of(type, address, BW_PASSING) : NULL;
}

bw_node *bw_copied_array(uint32_t type, const void *address, size_t count) {
    if (!address) return NULL;
    void *copy = duplicate(type, address, count);
    return bw_own((bw_identity){copy, BW_HOST_VALUE, BW_HOST_VALUE}, copy, bw_heap_give);
}

bw_handle *BW_SERVICE(allocate)(int64_t type) {
    if (type != BW_NUMBER) return bw_copy_of((uint32_t)type, NULL, BW_OWNER);
    bw_room *room = memset(bw_allocate(sizeof *room), 0, sizeof *room);
    bw_node *node = bw_own((bw_identity){room, BW_NUMBER, BW_NUMBER}, room, free);
    return bw_wrap(BW_NUMBER, room, BW_OWNER | BW_ROOMY, node);
}

void bw_spread(bw_slice *slice, uint32_t type) {
    if (!slice->data) return;
    size_t size = bw_types[type].layout().size;
    bw_handle **handles = bw_allocate((slice->size + 1) * sizeof *handles);
    for (size_t i = 0; i < slice->size; i++) {
        handles[i] = bw_copy_of(type, (const char *)slice->data + i * size, BW_OWNER);
    }
    bw_slice_release(slice);
    slice->data = handles;
    slice->release = bw_free_elements;
}

/* With `closing`, an object that the host owns ends even if something keeps it. */
static void end(bw_thread *thread, bw_handle *handle, bool closing) {
    bw_node *node = bw_tracked(handle);
    handle->state = &closed_state;
    atomic_store_explicit(&handle->node, NULL, memory_order_relaxed);
    atomic_store_explicit(&handle->untracked_type, BW_NO_CLASS, memory_order_relaxed);
    let_go(handle->pin);
    if (node && closing && handle->flags & BW_OWNER) bw_close(node);
    if (node) {
        bw_release(node, NULL, NULL);
    } else {
        bw_types[handle->type].free(handle->address);
    }
    bw_give_handle(thread, handle);
}

static bool is_in_use(bw_handle *handle) {
    return bw_has_peers() && bw_is_in_use(bw_tracked(handle), handle->address);
}

void bw_drop(bw_handle *handle) {
    if (handle) end(bw_this_thread(), handle, false);
}

void bw_drop_all(bw_slice *slice) {
    bw_handle *const *handles = slice->data;
    for (size_t i = 0; handles && i < slice->size; i++) bw_drop(handles[i]);
    bw_slice_release(slice);
}

void BW_SERVICE(drop)(bw_handle *handle) { bw_drop(handle); }

/* The glue of a call that has called back still needs its handles. */
static void drop_once_unused(void *handle) {
    if (is_in_use(handle)) {
        bw_do_later(drop_once_unused, handle);
    } else {
        bw_drop(handle);
    }
}

void BW_SERVICE(close)(bw_handle *handle) {
    bw_thread *thread = bw_this_thread();
    bw_visit visit = bw_begin(NULL);
    if (bw_tracked(handle)) bw_enter(&visit, bw_tracked(handle));
    bw_poll();
    thread->has_closed = true;
    if (is_in_use(handle)) {
        if (handle->flags & BW_OWNER) bw_close(bw_track(handle));
        bw_do_later(drop_once_unused, handle);
    } else {
        end(thread, handle, true);
    }
    bw_end(&visit);
}
