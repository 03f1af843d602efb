/* The graph's storage: its lock, its nodes and edges, and the table of identities. */
#include <stdio.h>
#include <stdlib.h>

#include "bw_graph_core.h"

#ifdef _WIN32
#include <windows.h>
static SRWLOCK lock = SRWLOCK_INIT;
void bw_lock(void) { AcquireSRWLockExclusive(&lock); }
void bw_unlock(void) { ReleaseSRWLockExclusive(&lock); }
#else
#include <pthread.h>
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
void bw_lock(void) { pthread_mutex_lock(&lock); }
void bw_unlock(void) { pthread_mutex_unlock(&lock); }
#endif

/* Define this as 0 to let a memory checker see each node and edge freed. */
#ifndef BW_MOST_SPARES
#define BW_MOST_SPARES 256
#endif

enum { FIRST_BUCKETS = 64 };

static bw_node *first_buckets[FIRST_BUCKETS];
static bw_node **buckets = first_buckets;
static size_t bucket_count = FIRST_BUCKETS, listed_count, closing_count;

/* A walk makes and drops a node and an edge at each step, so a few of each are kept for reuse. */
static bw_node *spare_nodes;
static bw_edge *spare_edges;
static size_t spare_node_count, spare_edge_count;

/* An edge that could not be recorded would become a dangling pointer, so there is no way on. */
void bw_give_up(void) {
    fputs("out of memory while tracking the lifetime of a native object\n", stderr);
    abort();
}

void *bw_allocate(size_t size) {
    void *memory = malloc(size);
    if (!memory) bw_give_up();
    return memory;
}

uint64_t bw_text_key(const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t hash = 0xcbf29ce484222325u; /* FNV-1a */
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001b3u;
    return bw_key(2, hash);
}

uint64_t bw_hash_identity(bw_identity identity) {
    uint64_t mixed = ((uintptr_t)identity.address + identity.family) * 0x9e3779b97f4a7c15u;
    return mixed >> 32 | mixed << 32;
}

static void list(bw_node *node) {
    BW_INSERT(&buckets[node->hash & (bucket_count - 1)], node, next_alike, alike_link);
}

static void grow_table(void) {
    bw_node **old = buckets;
    size_t old_count = bucket_count;
    bucket_count *= 2;
    buckets = bw_allocate(bucket_count * sizeof *buckets);
    for (size_t i = 0; i < bucket_count; i++) buckets[i] = NULL;
    for (size_t i = 0; i < old_count; i++) {
        /* Listed oldest first, since a search relies on meeting the newest first. */
        bw_node *reversed = NULL;
        for (bw_node *node = old[i], *next; node; node = next) {
            next = node->next_alike;
            node->next_alike = reversed;
            reversed = node;
        }
        for (bw_node *node = reversed, *next; node; node = next) {
            next = node->next_alike;
            list(node);
        }
    }
    if (old != first_buckets) free(old);
}

bw_node *bw_new_node(bw_identity identity, uint64_t hash) {
    static const bw_node blank;
    bw_node *node = spare_nodes;
    if (node) {
        spare_nodes = node->next_work;
        spare_node_count--;
    } else {
        node = bw_allocate(sizeof *node);
    }
    *node = blank;
    node->identity = identity;
    node->hash = hash;
    node->root = node;
    node->clan = (uintptr_t)node;
    node->holds = 1;
    if (++listed_count > bucket_count) grow_table();
    list(node);
    return node;
}

void bw_free_node(bw_node *node) {
    if (spare_node_count == BW_MOST_SPARES) {
        free(node);
        return;
    }
    node->next_work = spare_nodes;
    spare_nodes = node;
    spare_node_count++;
}

void bw_unlist(bw_node *node) {
    if (!node->alike_link) return;
    BW_REMOVE(node, next_alike, alike_link);
    listed_count--;
}

bw_node *bw_bucket(uint64_t hash) { return buckets[hash & (bucket_count - 1)]; }

bw_node *bw_alike(bw_node *from, bw_identity identity) {
    while (from && (from->identity.address != identity.address ||
                    from->identity.family != identity.family)) {
        from = from->next_alike;
    }
    return from;
}

bw_edge *bw_add_edge(bw_node *from, bw_node *to, bw_edge_kind kind, uint64_t slot) {
    bw_edge *edge = spare_edges;
    if (edge) {
        spare_edges = edge->next_out;
        spare_edge_count--;
    } else {
        edge = bw_allocate(sizeof *edge);
    }
    *edge = (bw_edge){.from = from, .to = to, .kind = kind, .slot = slot};
    /* The last edge of any cycle was added between a node with a way in and one with a way out. */
    edge->may_close_cycle = from->in && bw_first_out(to);
    closing_count += edge->may_close_cycle;
    /* Once something depends on an object, that has its clan, which must then stay. */
    bool is_first_tie = from->clan == (uintptr_t)from && !from->in && kind < BW_EDGE_KEEPS;
    if (is_first_tie && to->identity.family < BW_HOST_VALUE) from->clan = to->clan;
    /* Slots have a list of their own, so that a setter never searches what has accumulated. */
    BW_INSERT(slot ? &from->slots : &from->out, edge, next_out, out_link);
    BW_INSERT(&to->in, edge, next_in, in_link);
    to->in_count++;
    to->sharers += kind == BW_EDGE_SHARES;
    if (bw_leads_to_peer(to)) {
        if (to->lead) bw_restore(to);
        if (to->peer) bw_grip(to->peer);
        bw_mark_leads(from);
    }
    return edge;
}

void bw_join(bw_node *from, bw_node *to, bw_edge_kind kind) {
    if (from == to) return;
    /* Such an edge would be in both lists, so the shorter one bounds the search. */
    for (bw_edge *out = from->out, *in = to->in; out && in; out = out->next_out, in = in->next_in) {
        bw_edge *edge = out->to == to ? out : in;
        if (edge->from != from || edge->slot) continue;
        if ((edge->kind == BW_EDGE_SHARES) != (kind == BW_EDGE_SHARES)) continue;
        if (kind < edge->kind) edge->kind = kind;
        return;
    }
    bw_add_edge(from, to, kind, 0);
}

bw_node *bw_remove_edge(bw_edge *edge) {
    bw_node *to = edge->to;
    BW_REMOVE(edge, next_out, out_link);
    BW_REMOVE(edge, next_in, in_link);
    if (edge->from->source == edge) edge->from->source = NULL;
    to->in_count--;
    to->sharers -= edge->kind == BW_EDGE_SHARES;
    if (to->peer && !to->in) bw_doubt_grip(to->peer);
    closing_count -= edge->may_close_cycle;
    if (spare_edge_count == BW_MOST_SPARES) {
        free(edge);
    } else {
        edge->next_out = spare_edges;
        spare_edges = edge;
        spare_edge_count++;
    }
    return to;
}

bw_edge *bw_first_out(const bw_node *node) { return node->slots ? node->slots : node->out; }

bw_edge *bw_next_out(const bw_edge *edge) {
    return edge->next_out || !edge->slot ? edge->next_out : edge->from->out;
}

bool bw_cycles_possible(void) { return closing_count != 0; }
