/* Objects that the library owns too. Nothing tells when its shares go, so they are looked at. */
#include "bw_graph_core.h"

/* A call looks at this many of the shares that its holder took last, so that a setter lets go of
   the one before at once. The rest wait for a review of all. */
enum { MOST_RECENT = 8 };

static bw_node *lent;
/* A review of all is due when their number has doubled. */
static size_t lent_count, due_count = MOST_RECENT;

static size_t one(const bw_share *share) { return share != NULL; }

static void nothing(void *share) { (void)share; }

/* What a peer has while a `unique_ptr` owns it. */
static bw_share sole = {one, nothing, nothing};

static size_t others(const bw_node *node) { return node->share->others(node->share); }

/* Whether anything would be lost if a node went while its object lives on. */
static bool matters(const bw_node *node) {
    const bw_edge *edge = bw_first_out(node);
    while (edge && node->marks & BW_CO_OWNED && edge->kind != BW_EDGE_KEEPS) {
        edge = bw_next_out(edge);
    }
    return edge || node->peer;
}

bool bw_is_lent(const bw_node *node) { return others(node) > node->sharers && matters(node); }

static void cut_sharers(bw_node *node) {
    for (bw_edge *edge = node->in, *next; node->sharers; edge = next) {
        next = edge->next_in;
        if (edge->kind == BW_EDGE_SHARES) bw_remove_edge(edge);
    }
}

static void set_listed(bw_node *node, bool is_listed) {
    if (is_listed == (node->lent_link != NULL)) return;
    if (is_listed) BW_INSERT(&lent, node, next_lent, lent_link);
    if (!is_listed) BW_REMOVE(node, next_lent, lent_link);
    lent_count = is_listed ? lent_count + 1 : lent_count - 1;
}

bool bw_weigh_share(bw_node *node) {
    bool has_others = others(node), has_let_go = node->marks & BW_HAS_LET_GO;
    if (!has_others || (has_let_go && !matters(node))) cut_sharers(node);
    if (node->peer) (has_others ? bw_grip : bw_doubt_grip)(node->peer);
    set_listed(node, has_others && (node->peer || node->sharers || has_let_go));
    bool is_due = !has_let_go && !is_held_by_host(node) && node->in_count == node->sharers;
    bool stays_usable = node->peer && node->peer->reports_its_end;
    if (is_due && !stays_usable && node->state == BW_LIVE) node->state = BW_CLOSED;
    return is_due;
}

void bw_after_letting_go(bw_work *work, bw_node *node) {
    node->marks |= BW_HAS_LET_GO;
    node->flags &= (uint8_t)~BW_DOOMED;
    node->destroy = NULL;
    /* What gave the object may be its owner, and must not wait for it. */
    for (bw_edge *edge = node->out; edge && node->marks & BW_CO_OWNED;) {
        bw_edge *next = edge->next_out;
        if (edge->kind < BW_EDGE_KEEPS) bw_cut(work, edge);
        edge = next;
    }
    bw_consider(work, node);
}

bw_share *bw_forget_share(bw_node *node) {
    bw_share *share = node->share;
    cut_sharers(node);
    set_listed(node, false);
    node->share = NULL;
    return share;
}

static void own_share(bw_node *node, bw_share *share) {
    node->share = share;
    node->object = share;
    node->destroy = share->let_go;
    node->marks &= (uint8_t)~BW_HAS_LET_GO;
}

static bool only_lingers(const bw_node *node) {
    return node->marks & BW_HAS_LET_GO && node->share && !node->peer && !node->holds &&
           can_link(node) && others(node);
}

bw_node *bw_co_own(bw_identity identity, bw_share *share, bool reuse) {
    bw_lock();
    bw_node *node = first_alike(identity);
    for (; node && !only_lingers(node); node = next_alike(node)) {
        bool is_usable = is_owned(node) && node->state == BW_LIVE && can_link(node);
        if (is_usable && (reuse || node->peer)) break;
    }
    bw_share *spare = share;
    if (!node) {
        node = bw_new_owned(identity, NULL, NULL);
        node->marks = BW_CO_OWNED;
        own_share(node, share);
        spare = NULL;
    } else if (only_lingers(node)) {
        /* So a setter that is called through a new wrapper still replaces what it had. */
        spare = node->share;
        own_share(held(node), share);
        node->state = BW_LIVE;
        node->flags &= (uint8_t)~BW_KNOWN;
    } else {
        held(node)->flags |= BW_KNOWN;
    }
    bw_unlock();
    if (spare) spare->release(spare);
    return node;
}

bw_share *bw_share_out(bw_node *node, bw_sharer sharer, void *object) {
    if (!node) return NULL;
    bw_lock();
    bw_share *share = node->share ? node->share : sharer(object, node->object, node->destroy);
    if (!share) bw_give_up();
    if (!node->share) own_share(node, share);
    bw_unlock();
    return share;
}

bw_share *bw_share_callable(bw_peer *peer, bw_sharer sharer, bw_destructor depart) {
    if (!peer->node->share) peer->node->destroy = depart;
    return bw_share_out(peer->node, sharer, peer);
}

bool bw_can_give(const bw_node *node) { return !node || !node->share; }

bool bw_can_share(const bw_node *node) { return !node || node->share != &sole; }

bool bw_lend_solely(bw_node *node) {
    if (!node->peer || !node->peer->reports_its_end || !can_link(node)) return false;
    if (node->share) return true;
    node->peer->destroy = node->destroy;
    node->destroy = NULL;
    node->share = &sole;
    node->marks |= BW_HAS_LET_GO;
    bw_weigh_share(node);
    return true;
}

bool bw_take_back(bw_node *node) {
    if (node->share != &sole || node->state != BW_LIVE) return false;
    bw_forget_share(node);
    node->destroy = node->peer->destroy;
    node->marks &= (uint8_t)~BW_HAS_LET_GO;
    held(node)->flags |= BW_KNOWN;
    bw_doubt_grip(node->peer);
    return true;
}

void bw_add_sharer(bw_node *holder, bw_node *subject) {
    bw_node *owner = is_owned(holder->root) ? holder->root : &bw_library;
    if (subject->share && others(subject) && can_link(subject) && can_link(owner)) {
        bw_join(owner, subject, BW_EDGE_SHARES);
    }
}

void bw_review_lent(bw_work *work) {
    for (bw_node *node = lent, *next; node; node = next) {
        next = node->next_lent;
        bw_consider(work, node);
    }
    due_count = 2 * lent_count + MOST_RECENT;
}

void bw_entrust(bw_node *holder, bw_node *subject) {
    bw_work work = {NULL};
    bw_lock();
    holder = holder && is_owned(holder->root) ? holder->root : &bw_library;
    bw_edge *edge = holder->out;
    for (int seen = 0; edge && seen < MOST_RECENT; seen++) {
        bw_edge *next = edge->next_out;
        if (edge->kind == BW_EDGE_SHARES) bw_consider(&work, edge->to);
        edge = next;
    }
    if (subject && subject->share) {
        bw_add_sharer(holder, subject);
        bw_consider(&work, subject);
    }
    if (lent_count >= due_count) bw_review_lent(&work);
    bw_finish(&work);
}

void bw_review(bw_node *node) {
    bw_work work = {NULL};
    bw_lock();
    if (node) bw_consider(&work, node);
    if (!node) bw_review_lent(&work);
    bw_finish(&work);
}
