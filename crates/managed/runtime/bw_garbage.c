/* The handles of collected wrappers, and the threads on which their objects are destroyed.

   A collector only queues a handle, for the thread that made it, which destroys the object at the
   start of its next call. If that thread has ended or stays away, another relieves it. It is
   relieved only outside any call whose objects the garbage could touch, and it starts no call until
   that is over. */
#include "bw_glue_core.h"

/* In nanoseconds: how long garbage waits for its own thread, and how long a host that has queued
   nothing is taken to have finished. */
enum { PATIENCE = 20 * 1000 * 1000, LULL = 1000 * 1000 };

atomic_size_t bw_waiting;

static pthread_cond_t relief_over = PTHREAD_COND_INITIALIZER;
static _Atomic uint64_t next_relief;
static atomic_size_t queued;

static void note_if_wanted(bw_thread *thread) {
    bool is_wanted = thread->garbage || thread->is_relieved;
    if (is_wanted == thread->is_wanted) return;
    thread->is_wanted = is_wanted;
    bw_waiting += is_wanted ? 1 : (size_t)-1;
}

void BW_SERVICE(discard)(bw_handle *handle) {
    bw_thread *thread = handle->thread;
    pthread_mutex_lock(&bw_threads_lock);
    handle->next = thread->garbage;
    thread->garbage = handle;
    note_if_wanted(thread);
    atomic_store_explicit(&queued, queued + 1, memory_order_relaxed);
    pthread_mutex_unlock(&bw_threads_lock);
}

/* Destroys a thread's garbage, without the lock. */
static void empty(bw_thread *thread) {
    bw_handle *handle = thread->garbage;
    thread->garbage = NULL;
    thread->is_overdue = false;
    pthread_mutex_unlock(&bw_threads_lock);
    for (bw_handle *next; handle; handle = next) {
        next = handle->next;
        bw_drop(handle);
    }
    pthread_mutex_lock(&bw_threads_lock);
}

static void relieve_others(const bw_thread *self) {
    next_relief = bw_now() + PATIENCE;
    for (bw_thread *other = bw_threads; other; other = other->next) {
        if (other == self || !other->garbage || other->is_relieved) continue;
        if (!other->has_ended && (!other->is_overdue || other->depth)) {
            other->is_overdue = true;
            continue;
        }
        other->is_relieved = true;
        empty(other);
        other->is_relieved = false;
        note_if_wanted(other);
        pthread_cond_broadcast(&relief_over);
    }
}

void bw_drain(void) {
    bw_thread *self = bw_this_thread();
    if (self->is_draining || (!self->is_wanted && bw_now() < next_relief)) return;
    /* Destroying its own garbage counts as a call, since more may come meanwhile. */
    bw_visit visit = {NULL, NULL};
    bw_enter(&visit);
    self->is_draining = true;
    pthread_mutex_lock(&bw_threads_lock);
    while (self->is_relieved) pthread_cond_wait(&relief_over, &bw_threads_lock);
    empty(self);
    note_if_wanted(self);
    if (bw_now() >= next_relief) relieve_others(self);
    pthread_mutex_unlock(&bw_threads_lock);
    self->is_draining = false;
    bw_leave(self);
}

void bw_drain_fully(void) {
    /* Other threads may keep the queue busy for ever. */
    uint64_t deadline = bw_now() + 10 * PATIENCE;
    size_t before;
    do {
        before = queued;
        nanosleep(&(struct timespec){.tv_nsec = LULL}, NULL);
        bw_lock_library();
        bw_poll();
        bw_unlock_library();
    } while (before != queued && bw_now() < deadline);
}
