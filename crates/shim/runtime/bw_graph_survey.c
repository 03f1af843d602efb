/* The ways that lead to peers, and the cycles that run through them and a host's own objects.

   A grip hides such a cycle from the host's collector. A survey gives the collector a copy of the
   nodes that lead to gripped peers, and it treats a grip as a reference from that copy. The copy is
   never updated: a new hold or edge just withdraws what it could reach, until the next survey. */
#include "bw_graph_core.h"

uint32_t bw_epoch = 1;

/* A list through `next_lead`, which grows while it is walked. */
typedef struct trail {
    bw_node *first, **end;
} trail;

static void add(trail *list, bw_node *node) {
    if (node->marks & BW_LISTED) return;
    node->marks |= BW_LISTED;
    node->next_lead = NULL;
    *list->end = node;
    list->end = &node->next_lead;
}

static void clear(trail *list) {
    for (bw_node *node = list->first; node; node = node->next_lead) {
        node->marks &= (uint8_t)~BW_LISTED;
    }
}

/* Adds all that leads to the list, or with `only_new` as far as that is not known to. */
static void add_ancestors(trail *list, bool only_new) {
    for (bw_node *node = list->first; node; node = node->next_lead) {
        for (bw_edge *edge = node->in; edge; edge = edge->next_in) {
            if (!only_new || !bw_leads_to_peer(edge->from)) add(list, edge->from);
        }
    }
}

/* Adds what the list leads to on the way to a peer, or with `only_surveyed` as far as that holds.
 */
static void add_descendants(trail *list, bool only_surveyed) {
    for (bw_node *node = list->first; node; node = node->next_lead) {
        for (bw_edge *edge = bw_first_out(node); edge; edge = bw_next_out(edge)) {
            if (only_surveyed ? bw_lead_of(edge->to) : bw_leads_to_peer(edge->to)) {
                add(list, edge->to);
            }
        }
    }
}

void bw_mark_leads(bw_node *node) {
    if (bw_leads_to_peer(node)) return;
    trail list = {NULL, &list.first};
    add(&list, node);
    add_ancestors(&list, true);
    for (node = list.first; node; node = node->next_lead) {
        node->epoch = bw_epoch;
        node->lead = 0;
    }
    clear(&list);
}

bool bw_reaches(bw_node *from, const bw_node *to) {
    trail list = {NULL, &list.first};
    add(&list, from);
    add_descendants(&list, false);
    bool is_reached = to->marks & BW_LISTED;
    clear(&list);
    return is_reached;
}

void bw_restore(bw_node *node) {
    trail list = {NULL, &list.first};
    add(&list, node);
    add_descendants(&list, true);
    for (node = list.first; node; node = node->next_lead) {
        node->lead = 0;
        if (node->peer && node->peer->is_gripped && bw_the_host->restore) {
            bw_the_host->restore(node->peer);
        }
    }
    clear(&list);
}

void bw_survey(const bw_surveyor *surveyor) {
    trail list = {NULL, &list.first};
    uint32_t count = 0;
    bw_lock();
    bw_epoch++;
    for (bw_peer *peer = bw_next_peer(NULL); peer; peer = bw_next_peer(peer)) {
        peer->node->epoch = bw_epoch;
        peer->node->lead = 0;
        if (peer->is_gripped) add(&list, peer->node);
    }
    add_ancestors(&list, false);
    for (bw_node *node = list.first; node; node = node->next_lead) {
        node->epoch = bw_epoch;
        node->lead = ++count;
        bool is_rooted =
            node == &bw_library || node->flags & BW_DOOMED || (node->share && bw_is_lent(node));
        bool is_gripped = node->peer && node->peer->is_gripped;
        surveyor->node(node->holds, is_rooted, is_gripped ? node->peer : NULL);
    }
    for (bw_node *node = list.first; node; node = node->next_lead) {
        for (bw_edge *edge = node->in; edge; edge = edge->next_in) {
            surveyor->link(edge->from->lead, node->lead);
        }
    }
    clear(&list);
    if (surveyor->finish) surveyor->finish();
    bw_unlock();
}

void bw_abandon(uintptr_t token) {
    bw_work work = {NULL};
    trail list = {NULL, &list.first};
    bw_lock();
    bw_peer *peer = bw_peer_by(token);
    if (peer && bw_lead_of(peer->node)) add(&list, peer->node);
    add_ancestors(&list, false);
    clear(&list);
    for (bw_node *node = list.first; node; node = node->next_lead) node->marks |= BW_ABANDONED;
    for (bw_node *node = list.first; node; node = node->next_lead) bw_consider(&work, node);
    bw_finish(&work);
}
