/* The handles of collected wrappers, and the threads on which their objects are destroyed.

   A collector only queues a handle, for the thread that made it, which destroys the object at the
   start of its next call. If that thread has ended or stays away, another does. */
#include "bw_glue_core.h"

/* In nanoseconds: how long garbage waits for its own thread, and how long a host that has queued
   nothing is taken to have finished. */
enum { PATIENCE = 20 * 1000 * 1000, LULL = 1000 * 1000 };

atomic_size_t bw_waiting;

static _Atomic uint64_t next_round;
static atomic_size_t queued;
static atomic_bool has_chores;

void bw_wake(void) {
    if (!atomic_exchange(&has_chores, true)) bw_waiting++;
}

/* Within an upcall they would only be put off again. */
static bool can_do_chores(void) { return has_chores && !bw_the_stack.upcall; }

void BW_SERVICE(discard)(bw_handle *handle) {
    bw_thread *thread = handle->thread;
    pthread_mutex_lock(&bw_threads_lock);
    if (!thread->garbage) {
        thread->has_garbage = true;
        bw_waiting++;
    }
    handle->next = thread->garbage;
    thread->garbage = handle;
    atomic_store_explicit(&queued, queued + 1, memory_order_relaxed);
    pthread_mutex_unlock(&bw_threads_lock);
}

/* Destroys a thread's garbage. Unless that is the caller's own, it must have waited for a round. */
static void empty(bw_thread *thread, bool is_own) {
    if (!thread->has_garbage) return;
    bw_handle *handle = NULL;
    pthread_mutex_lock(&bw_threads_lock);
    if (thread->garbage && (is_own || thread->has_ended || thread->is_overdue)) {
        handle = thread->garbage;
        thread->garbage = NULL;
        thread->has_garbage = false;
        bw_waiting--;
    }
    thread->is_overdue = thread->has_garbage;
    pthread_mutex_unlock(&bw_threads_lock);
    bw_thread *self = bw_this_thread();
    for (bw_handle *next; handle; handle = next) {
        next = handle->next;
        self->dropping = bw_tracked(handle);
        bw_drop(handle);
    }
    self->dropping = NULL;
}

static void drain(bool is_round) {
    bw_thread *self = bw_this_thread();
    if (self->drains % 2) return;
    /* Another thread's garbage may be what owns this one. */
    if (is_round && bw_is_stranger()) is_round = false;
    if (!is_round && !self->has_garbage && !can_do_chores() && !bw_may_be_concerned(self)) return;
    if (is_round) next_round = bw_now() + PATIENCE;
    bw_begin_drain(self);
    bw_resume_postponed(self, is_round);
    empty(self, true);
    for (bw_thread *other = is_round ? bw_threads : NULL; other; other = other->next) {
        empty(other, false);
    }
    if (can_do_chores() && atomic_exchange(&has_chores, false)) {
        bw_waiting--;
        bw_do_chores(NULL);
    }
    bw_end_drain(self);
}

void bw_drain(void) { drain(bw_now() >= next_round); }

void bw_drain_fully(void) {
    /* Other threads may keep the queue busy for ever. */
    uint64_t deadline = bw_now() + 10 * PATIENCE;
    size_t before;
    do {
        before = queued;
        nanosleep(&(struct timespec){.tv_nsec = LULL}, NULL);
        bw_lock_library();
        drain(before == queued);
        bw_unlock_library();
    } while (before != queued && bw_now() < deadline);
}
