/* Peers: their memory, and when the host must keep their objects from being collected. */
#include "bw_graph_core.h"

enum { PAGE_BITS = 10, PAGE_SIZE = 1 << PAGE_BITS, MOST_PEERS = (1 << BW_INDEX_BITS) - 1 };

const bw_host *bw_the_host;
size_t bw_peer_count;

static bw_peer *pages[1 << (BW_INDEX_BITS - PAGE_BITS)];
static uint32_t made_count;
/* The longest unused comes first, so that a stale token is slow to mean something again. */
static bw_peer *unused, **last_unused = &unused;
static bw_peer *doubted;

static bw_peer *peer_at(uint32_t index) { return &pages[index >> PAGE_BITS][index % PAGE_SIZE]; }

static void count(size_t change) {
    __atomic_store_n(&bw_peer_count, bw_peer_count + change, __ATOMIC_RELAXED);
}

bw_peer *bw_new_peer(const bw_table *table) {
    bw_lock();
    bw_peer *peer = unused;
    if (peer) {
        if (!(unused = peer->next)) last_unused = &unused;
    } else {
        if (made_count == MOST_PEERS) bw_give_up();
        if (made_count % PAGE_SIZE == 0) {
            pages[made_count >> PAGE_BITS] = bw_allocate(PAGE_SIZE * sizeof *peer);
        }
        peer = peer_at(made_count);
        *peer = (bw_peer){.index = made_count};
        __atomic_store_n(&made_count, made_count + 1, __ATOMIC_RELEASE);
    }
    peer->table = table;
    peer->reports_its_end = peer->is_callable = false;
    count(1);
    bw_unlock();
    return peer;
}

bw_peer *bw_peer_by(uintptr_t token) {
    uint32_t index = (uint32_t)(token & MOST_PEERS) - 1;
    if (index >= __atomic_load_n(&made_count, __ATOMIC_ACQUIRE)) return NULL;
    return bw_token(peer_at(index)) == token ? peer_at(index) : NULL;
}

bw_peer *bw_next_peer(const bw_peer *peer) {
    uint32_t index = peer ? peer->index + 1 : 0;
    while (index < made_count && !peer_at(index)->node) index++;
    return index < made_count ? peer_at(index) : NULL;
}

static void give_back(bw_peer *peer) {
    peer->host = peer->next = NULL;
    *last_unused = peer;
    last_unused = &peer->next;
    count((size_t)-1);
}

void bw_discard_peer(bw_peer *peer) {
    bw_lock();
    peer->generation++;
    give_back(peer);
    bw_unlock();
}

static void attach(bw_node *node, bw_peer *peer) {
    node->peer = peer;
    peer->node = node;
    bw_mark_leads(node);
    if (node->in) bw_grip(peer);
}

void bw_attach_peer(bw_node *node, bw_peer *peer, bw_destructor free_derived) {
    bw_lock();
    if (free_derived) node->destroy = free_derived;
    peer->reports_its_end = free_derived != NULL;
    attach(node, peer);
    bw_unlock();
}

static bw_identity callable(uintptr_t key, uint32_t type) {
    return (bw_identity){(void *)key, BW_CALLABLE, type};
}

bw_node *bw_own_callable(bw_peer *peer, uintptr_t key, uint32_t type) {
    bw_lock();
    bw_node *node = bw_new_owned(callable(key, type), peer, NULL);
    peer->reports_its_end = peer->is_callable = peer->is_gripped = true;
    attach(node, peer);
    if (!key) bw_unlist(node);
    bw_unlock();
    return node;
}

bw_node *bw_find_callable(uintptr_t key, uint32_t type, size_t skipped) {
    bw_lock();
    bw_node *node = first_alike(callable(key, type));
    while (node && (node->identity.type != type || skipped--)) node = next_alike(node);
    if (node) held(node);
    bw_unlock();
    return node;
}

void bw_grip(bw_peer *peer) {
    if (!peer->is_gripped) bw_the_host->grip(peer, peer->is_gripped = true);
}

void bw_doubt_grip(bw_peer *peer) {
    if (!peer->link && peer->is_gripped) BW_INSERT(&doubted, peer, next, link);
}

void bw_retire_peer(bw_node *node) {
    bw_peer *peer = node->peer;
    node->peer = NULL;
    peer->node = NULL;
    peer->generation++;
    if (!peer->link) BW_INSERT(&doubted, peer, next, link);
}

bool bw_loosen(void) {
    bw_peer *peer = doubted;
    if (!peer) return false;
    BW_REMOVE(peer, next, link);
    bw_node *node = peer->node;
    if (node && (node->in || peer->is_callable)) return true;
    if (node && node->share && node->share->others(node->share)) return true;
    bool was_gripped = peer->is_gripped;
    void *object = peer->host;
    if (node) node->lead = 0;
    if (was_gripped) bw_the_host->grip(peer, peer->is_gripped = false);
    if (!node) give_back(peer);
    if (was_gripped) bw_run(bw_the_host->drop, object);
    return true;
}

bool bw_is_departing(bw_peer *peer) {
    bw_lock();
    bw_node *node = peer->node;
    bool is_departing = node && can_link(node);
    /* The library may be deleting what it was only lent, which must not happen twice. */
    if (node && !node->share) node->destroy = NULL;
    bw_unlock();
    return is_departing;
}

static bw_node *first_borrowed(bw_identity identity) {
    bw_node *node = first_alike(identity);
    while (node && (is_owned(node) || !can_link(node))) node = next_alike(node);
    return node;
}

void bw_end_peer(bw_peer *peer) {
    bw_work work = {NULL};
    bw_lock();
    bw_node *node = peer->node;
    if (node && can_link(node)) {
        bool has_let_go = node->marks & BW_HAS_LET_GO;
        bw_share *share = node->share ? bw_forget_share(node) : NULL;
        if (share && has_let_go) share->release(share);
        node->destroy = NULL;
        bw_retire_peer(node);
        bw_unlist(node);
        /* The library may have lent it out after the host had closed it. */
        for (bw_node *next = node; next; next = first_borrowed(node->identity)) {
            bw_end_node(&work, next, BW_KILLED, "destroyed by the library");
        }
    }
    bw_finish(&work);
}
