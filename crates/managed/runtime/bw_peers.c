/* Peers, and what the graph asks of the host about them. */
#include "bw_glue_core.h"

static void (*grip_in_host)(int64_t index, int64_t is_gripped);
static bw_destructor report_in_host;
bw_destructor bw_release_token;

static void grip(bw_peer *peer, bool is_gripped) { grip_in_host(peer->index, is_gripped); }

static void restore(bw_peer *peer) { grip(peer, true); }

static void destroy_on_record(bw_destructor destructor, void *object) {
    bw_outer outer;
    bw_open_outer(&outer, BW_DESTROYS, NULL);
    destructor(object);
    bw_close_outer(&outer, NULL);
}

static void run_task(bw_destructor task, void *data) { task(data); }

static void report(void *error) { report_in_host((void *)((bw_error *)error)->object); }

static const bw_runtime runtime = {{grip, NULL, restore, bw_postpone, destroy_on_record},
                                   run_task,
                                   report,
                                   bw_wake,
                                   bw_greet_stranger};

void BW_SERVICE(enlist)(void (*gripper)(int64_t, int64_t), bw_destructor reporter,
                        bw_destructor release) {
    grip_in_host = gripper;
    report_in_host = reporter;
    bw_release_token = release;
}

void BW_SERVICE(shut)(void) { bw_shut(); }

bw_peer *BW_SERVICE(start_peer)(const bw_table *table) { return bw_start_peer(&runtime, table); }

void bw_inaugurate(bw_handle *handle, bw_peer *peer) {
    handle->flags |= BW_HEIR;
    bw_attach_peer(bw_track(handle), peer, bw_types[handle->type].free_derived);
}

int64_t BW_SERVICE(lacks_seats)(void) { return bw_lacks_seats(); }

static bw_handle *wrap_callable(bw_node *node) {
    return node ? bw_wrap(BW_CALLABLE, node, BW_PASSING, node) : NULL;
}

bw_handle *BW_SERVICE(own_callable)(bw_peer *peer, int64_t key, int64_t type) {
    return wrap_callable(bw_own_callable(peer, (uintptr_t)key, (uint32_t)type));
}

bw_handle *BW_SERVICE(find_callable)(int64_t key, int64_t type, int64_t skipped) {
    return wrap_callable(bw_find_callable((uintptr_t)key, (uint32_t)type, (size_t)skipped));
}

void BW_SERVICE(review)(void) {
    bw_the_stack.is_collecting = true;
    bw_review(NULL);
    bw_the_stack.is_collecting = false;
}

void BW_SERVICE(survey)(const bw_surveyor *surveyor) { bw_survey(surveyor); }

uint32_t BW_SERVICE(lead)(bw_handle *handle) { return bw_lead_of(bw_tracked(handle)); }

void BW_SERVICE(abandon)(int64_t index, int64_t generation) {
    uintptr_t token =
        bw_token(&(bw_peer){.index = (uint32_t)index, .generation = (uint32_t)generation});
    bw_lock();
    bw_peer *peer = bw_peer_by(token);
    if (peer && peer->is_gripped) restore(peer);
    bw_unlock();
    bw_the_stack.is_collecting = true;
    bw_abandon(token);
    bw_the_stack.is_collecting = false;
}
