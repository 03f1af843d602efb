/* Keeps a collected object's destructor apart from other threads' calls on what it may touch.

   The thread that made an object can't vouch for that, since a virtual thread or a task moves on to
   others. So each call lists the clans of its objects. A destructor that has an edge into a clan
   that another thread lists is put off, and a call waits for one that has begun. */
#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bw_glue_core.h"

/* What has been put off for one clan. These need the graph's lock. */
typedef struct backlog {
    uintptr_t clan;
    bw_node *first;
    struct backlog *next;
} backlog;

static backlog *_Atomic backlogs;
static atomic_size_t drainers;

void bw_enter(bw_visit *visit, const bw_node *node) {
    if (!visit->thread) {
        visit->thread = bw_this_thread();
        visit->outer_clans = atomic_load_explicit(&visit->thread->clan_count, memory_order_relaxed);
    }
    bw_thread *self = visit->thread;
    size_t count = atomic_load_explicit(&self->clan_count, memory_order_relaxed);
    if (count < BW_MOST_CLANS) {
        atomic_store_explicit(&self->clans[count], node->clan, memory_order_relaxed);
    }
    atomic_store_explicit(&self->clan_count, count + 1, memory_order_release);
    /* `see_others` makes this a true fence, at its own cost. */
    atomic_signal_fence(memory_order_seq_cst);
}

void bw_leave(bw_visit *visit) {
    atomic_store_explicit(&visit->thread->clan_count, visit->outer_clans, memory_order_release);
}

/* After this, each other thread has either listed its clans or will see that one is draining. */
static void see_others(bw_thread *self) {
    if (self->has_seen_others) return;
    self->has_seen_others = true;
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0)) {
        syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0);
        syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
    }
}

static bool uses(const bw_thread *thread, uintptr_t clan) {
    size_t count = thread->clan_count;
    for (size_t i = 0; i < count; i++) {
        if (i == BW_MOST_CLANS || thread->clans[i] == clan) return true;
    }
    return false;
}

/* A clan that a destructor may touch and a thread is using, unless `sharer` is using it too: then
   the library must allow two at once. 0 if there is none. */
static uintptr_t contested(const bw_node *node, const bw_thread *thread, const bw_thread *sharer) {
    for (bw_edge *edge = thread->clan_count ? bw_first_out(node) : NULL; edge;
         edge = bw_next_out(edge)) {
        uintptr_t clan = edge->to->clan;
        if (uses(thread, clan) && !(sharer && uses(sharer, clan))) return clan;
    }
    return 0;
}

static bool touches(const bw_node *node, uintptr_t clan) {
    bw_edge *edge = bw_first_out(node);
    while (edge && edge->to->clan != clan) edge = bw_next_out(edge);
    return edge;
}

static void pause_briefly(void) { nanosleep(&(struct timespec){.tv_nsec = 20 * 1000}, NULL); }

/* Waits while another thread runs a destructor that may touch what this one is about to: the clans
   that `node` has edges into or, if that is null, those of its call. The library's own threads
   never wait, since a destructor may be joining them. */
static void await_destructors(const bw_thread *self, const bw_node *node) {
    for (const bw_thread *other = bw_is_stranger() ? NULL : bw_threads; other;) {
        const bw_node *dying = other == self ? NULL : other->destroying;
        bool clashes = dying && (node ? touches(node, dying->clan) || touches(dying, node->clan)
                                      : contested(dying, self, NULL) != 0);
        other = clashes ? bw_threads : other->next;
        if (!clashes) continue;
        bw_unlock();
        pause_briefly();
        bw_lock();
    }
}

static void postpone(bw_node *node, uintptr_t clan) {
    backlog *own = backlogs;
    while (own && own->clan != clan) own = own->next;
    if (!own) {
        own = bw_allocate(sizeof *own);
        *own = (backlog){clan, NULL, backlogs};
        backlogs = own;
        bw_waiting++;
    }
    node->next_work = own->first;
    own->first = node;
}

/* Whether the library, which has called this thread back, may be in the midst of something that a
   destructor would touch. Nothing tells what one of its own threads is doing, or whose that is, so
   there only what it made itself is destroyed. */
static bool may_disturb_caller(const bw_node *node, const bw_thread *self) {
    if (bw_is_stranger()) return node != self->dropping || bw_first_out(node);
    return bw_the_stack.upcall && contested(node, self, NULL);
}

static bool admit(bw_node *node) {
    bw_thread *self = bw_this_thread();
    if (self->drains % 2 == 0) return true;
    if (may_disturb_caller(node, self)) {
        bw_put_off(node);
        return false;
    }
    if (!bw_first_out(node)) return true;
    await_destructors(self, node);
    for (const bw_thread *other = bw_threads; other; other = other->next) {
        if (other == self || other->has_ended) continue;
        see_others(self);
        uintptr_t clan = contested(node, other, self);
        if (clan) {
            postpone(node, clan);
            return false;
        }
    }
    self->destroying = node;
    return true;
}

static void dismiss(void) { bw_this_thread()->destroying = NULL; }

const bw_steward bw_clan_steward = {admit, dismiss};

void bw_begin_drain(bw_thread *self) {
    self->has_seen_others = false;
    self->drains++;
    drainers++;
    bw_waiting++;
}

void bw_end_drain(bw_thread *self) {
    bw_waiting--;
    drainers--;
    self->drains++;
}

static bool is_idle(uintptr_t clan) {
    const bw_thread *thread = bw_threads;
    while (thread && !uses(thread, clan)) thread = thread->next;
    return !thread;
}

bool bw_may_be_concerned(const bw_thread *self) {
    return self->clan_count && (drainers > self->drains % 2 || backlogs);
}

void bw_resume_postponed(bw_thread *self, bool idle) {
    if (!bw_may_be_concerned(self) && !(idle && backlogs)) return;
    bw_node *claimed = NULL;
    backlog *left = NULL;
    bw_lock();
    await_destructors(self, NULL);
    for (backlog *each = backlogs, *next; each; each = next) {
        next = each->next;
        if (!uses(self, each->clan) && !(idle && is_idle(each->clan))) {
            each->next = left;
            left = each;
            continue;
        }
        for (bw_node *node; (node = each->first); claimed = node) {
            each->first = node->next_work;
            node->next_work = claimed;
        }
        free(each);
        bw_waiting--;
    }
    backlogs = left;
    bw_unlock();
    if (claimed) bw_resume(claimed);
}

void bw_await_garbage(void) {
    const bw_thread *self = bw_this_thread();
    for (const bw_thread *other = drainers && !bw_is_stranger() ? bw_threads : NULL; other;
         other = other->next) {
        unsigned drains = other->drains;
        while (other != self && drains % 2 && other->drains == drains) pause_briefly();
    }
    bw_poll();
}
