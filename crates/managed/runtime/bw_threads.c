/* Each thread's record, and the handles that it has to give out. */
#include "bw_glue_core.h"

/* Handles move between a thread and the common pool this many at a time. Their memory is never
   freed, so a thread that loses a race with `close` finds some handle there. */
enum { BATCH = 64 };

pthread_mutex_t bw_threads_lock = PTHREAD_MUTEX_INITIALIZER;
bw_thread *_Atomic bw_threads;

static _Thread_local bw_thread *current;
static pthread_key_t ending;
static bw_handle *pool;
static uint32_t slot_count;

static void end_thread(void *record) {
    pthread_mutex_lock(&bw_threads_lock);
    ((bw_thread *)record)->has_ended = true;
    pthread_mutex_unlock(&bw_threads_lock);
    current = NULL;
}

bool bw_is_stranger(void) {
    const bw_upcall *upcall = bw_the_stack.upcall;
    while (upcall && upcall->outer) upcall = upcall->previous;
    return upcall;
}

static __attribute__((noinline)) bw_thread *start_thread(void) {
    bool is_stranger = bw_is_stranger();
    pthread_mutex_lock(&bw_threads_lock);
    if (!bw_threads) {
        pthread_key_create(&ending, end_thread);
        bw_the_steward = &bw_clan_steward;
    }
    bw_thread *thread = bw_threads;
    while (thread && !(thread->has_ended && thread->is_stranger == is_stranger))
        thread = thread->next;
    if (!thread) {
        thread = bw_allocate(sizeof *thread);
        *thread = (bw_thread){.is_stranger = is_stranger, .next = bw_threads};
        bw_threads = thread;
    }
    thread->has_ended = false;
    thread->stack_limit = 0;
    pthread_mutex_unlock(&bw_threads_lock);
    pthread_setspecific(ending, thread);
    return current = thread;
}

bw_thread *bw_this_thread(void) { return current ? current : start_thread(); }

static void move_one(bw_handle **from, bw_handle **to) {
    bw_handle *handle = *from;
    *from = handle->next;
    handle->next = *to;
    *to = handle;
}

static __attribute__((noinline)) void restock(bw_thread *thread) {
    pthread_mutex_lock(&bw_threads_lock);
    if (!pool) {
        bw_handle *fresh = bw_allocate(BATCH * sizeof *fresh);
        for (int i = 0; i < BATCH; i++) {
            fresh[i] = (bw_handle){.slot = slot_count++, .next = pool};
            pool = &fresh[i];
        }
    }
    for (; pool && thread->spare_count < BATCH; thread->spare_count++) {
        move_one(&pool, &thread->spare);
    }
    pthread_mutex_unlock(&bw_threads_lock);
}

bw_handle *bw_take_handle(bw_thread *thread) {
    if (!thread->spare) restock(thread);
    bw_handle *handle = thread->spare;
    thread->spare = handle->next;
    thread->spare_count--;
    return handle;
}

void bw_give_handle(bw_thread *thread, bw_handle *handle) {
    handle->next = thread->spare;
    thread->spare = handle;
    if (++thread->spare_count < 2 * BATCH) return;
    pthread_mutex_lock(&bw_threads_lock);
    for (; thread->spare_count > BATCH; thread->spare_count--) move_one(&thread->spare, &pool);
    pthread_mutex_unlock(&bw_threads_lock);
}

#ifdef BW_SERIAL
static pthread_mutex_t library_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
void bw_lock_library(void) { pthread_mutex_lock(&library_lock); }
void bw_unlock_library(void) { pthread_mutex_unlock(&library_lock); }
#endif
