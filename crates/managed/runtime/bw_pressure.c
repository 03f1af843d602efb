/* When to ask a host to collect. Its collector sees only small wrappers, whatever their objects
   hold, so a loop that closes nothing would otherwise grow without bound. */
#include <malloc.h>
#include <sys/resource.h>

#include "bw_glue_core.h"

#define LEAST_ALLOWANCE ((size_t)64 << 20)

/* Measuring a fragmented heap is slow, so that gets only this share of the time, unless the
   process's peak memory is growing. */
enum { TIME_SHARE = 50 };

static pthread_mutex_t measuring = PTHREAD_MUTEX_INITIALIZER;
static _Atomic uint64_t last_look;
static uint64_t next_measure;
static size_t last_peak;
/* The least that has been in use since the last collection, and the size of the host's heap. */
static size_t least_used = SIZE_MAX, host_heap;

static uint64_t precise_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static size_t peak_memory(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) ? 0 : (size_t)usage.ru_maxrss << 10;
}

static size_t measure(void) {
    last_peak = peak_memory();
    uint64_t start = precise_now();
    struct mallinfo2 heap = mallinfo2();
    next_measure = bw_now() + (precise_now() - start) * TIME_SHARE;
    size_t used = heap.uordblks + heap.hblkhd;
    if (used < least_used) least_used = used;
    return used;
}

bool bw_is_crowded(void) {
    uint64_t now = bw_now();
    if (now == atomic_load_explicit(&last_look, memory_order_relaxed)) return false;
    if (pthread_mutex_trylock(&measuring)) return false;
    last_look = now;
    bool is_due = now >= next_measure || peak_memory() > last_peak + LEAST_ALLOWANCE / 2;
    size_t used = is_due ? measure() : least_used;
    /* A collection costs as much as there is alive, so the allowance grows with that. */
    size_t allowance = least_used > host_heap ? least_used : host_heap;
    bool is_crowded = used - least_used > allowance && used - least_used > LEAST_ALLOWANCE;
    pthread_mutex_unlock(&measuring);
    return is_crowded;
}

void BW_SERVICE(settle)(size_t heap) {
    bw_drain_fully();
    pthread_mutex_lock(&measuring);
    host_heap = heap;
    least_used = measure();
    pthread_mutex_unlock(&measuring);
}
