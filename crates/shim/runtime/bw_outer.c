/* The record of a host's calls, and what must wait for them to return. */
#include <stdlib.h>

#include "bw_graph_core.h"
#include "bw_outer.h"

typedef struct bw_chore {
    bw_destructor task;
    void *data;
    struct bw_chore *next;
} bw_chore;

__thread bw_stack bw_the_stack;

/* Those that no call is waiting to do. It needs the graph's lock. */
static bw_chore *strays;

const bw_runtime *bw_the_runtime;

bw_peer *bw_start_peer(const bw_runtime *runtime, const bw_table *table) {
    if (!bw_the_runtime) {
        bw_the_runtime = runtime;
        bw_the_host = &runtime->host;
    }
    return bw_new_peer(table);
}

void bw_bypass(bw_outer *outer, bw_peer *peer, size_t selector) {
    outer->bypassed = peer;
    outer->selector = selector;
    __atomic_fetch_add(&peer->bypasses, 1, __ATOMIC_RELAXED);
}

static void end_bypass(bw_outer *outer) {
    __atomic_fetch_sub(&outer->bypassed->bypasses, 1, __ATOMIC_RELAXED);
    outer->bypassed = NULL;
}

bool bw_take_bypass(bw_peer *peer, size_t selector) {
    bw_outer *outer = bw_outer_of(&bw_the_stack);
    if (!outer || outer->bypassed != peer || outer->selector != selector) return false;
    end_bypass(outer);
    return true;
}

void bw_close_outer(bw_outer *outer, const bw_error *error) {
    outer->has_thrown = error && error->kind == BW_ERROR_HOST;
    outer->stack->outer = outer->previous;
    if (outer->bypassed) end_bypass(outer);
    if (outer->frequented) __atomic_store_n(&outer->frequented->regular, NULL, __ATOMIC_RELEASE);
}

bw_error *bw_settle_outer(bw_outer *outer) {
    /* A shared peer may have given out a share of itself. */
    for (size_t i = 0; i < outer->party_count && i < BW_MOST_PARTIES; i++) {
        bw_node *node = outer->parties[i].node;
        if (node && node->share && node->peer && !node->peer->is_gripped) bw_review(node);
    }
    if (outer->chores) bw_do_chores(outer);
    if (!outer->deferred || !outer->has_thrown) return outer->deferred;
    /* It came from a destructor that the first exception ran. */
    if (outer->deferred->kind == BW_ERROR_HOST) bw_the_runtime->report(outer->deferred);
    outer->deferred->release(outer->deferred);
    return NULL;
}

bool bw_is_in_use(const bw_node *node, const void *address) {
    const bw_stack *stack = &bw_the_stack;
    for (const bw_outer *outer = stack->upcall ? stack->outer : NULL; outer;
         outer = outer->previous) {
        for (size_t i = 0; i < outer->party_count; i++) {
            if (i == BW_MOST_PARTIES) return true;
            const bw_node *own = outer->parties[i].node;
            if (own ? own == node : outer->parties[i].address == address) return true;
        }
    }
    return false;
}

void bw_add_chore(bw_destructor task, void *data) {
    bw_outer *outer = bw_the_stack.outer;
    while (outer && outer->manner == BW_DESTROYS) outer = outer->previous;
    bw_chore *chore = bw_allocate(sizeof *chore), **list = outer ? &outer->chores : &strays;
    *chore = (bw_chore){task, data, *list};
    *list = chore;
    if (!outer && !chore->next) bw_the_runtime->wake();
}

void bw_do_later(bw_destructor task, void *data) {
    bw_lock();
    bw_add_chore(task, data);
    bw_unlock();
}

void bw_do_chores(bw_outer *outer) {
    bw_lock();
    bw_chore **list = outer ? &outer->chores : &strays, *chore = *list;
    *list = NULL;
    bw_unlock();
    for (bw_chore *next; chore; chore = next) {
        next = chore->next;
        chore->task(chore->data);
        free(chore);
    }
}

static void resume(void *node) {
    ((bw_node *)node)->next_work = NULL;
    bw_resume(node);
}

void bw_put_off(bw_node *node) { bw_add_chore(resume, node); }

/* Whether the code that is calling a peer on this thread may be a node's, or that peer's own. */
static bool may_be_calling(bw_node *node, const bw_upcall *upcall) {
    for (; node->destroy && bw_leads_to_peer(node) && upcall; upcall = upcall->previous) {
        if (upcall->peer->node && bw_reaches(node, upcall->peer->node)) return true;
    }
    return false;
}

bool bw_postpone(bw_node *node) {
    const bw_stack *stack = &bw_the_stack;
    bool must_wait = stack->is_collecting
                         ? node->destroy != NULL
                         : bw_is_in_use(node, node->object) || may_be_calling(node, stack->upcall);
    if (must_wait) bw_put_off(node);
    return must_wait;
}
