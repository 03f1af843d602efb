/* The lifetime graph: which native objects may be used, and in what order they are destroyed.

   An edge from one node to another says that the second must outlast the first. One rule then
   gives every order: a node is destroyed once no host holds it alive and no edge points at it.
   Closing or killing a node only stops it counting as held, along with what was borrowed from it.

   An object that a host owns needs no node until it has an edge. Any thread may call these
   functions. Destructors run on the calling thread, with no lock held, so they may call back in. */
#ifndef BW_GRAPH_H
#define BW_GRAPH_H

#include "bw_peer.h"

typedef struct bw_node bw_node;
typedef struct bw_edge bw_edge;
typedef void (*bw_destructor)(void *);

enum bw_state { BW_LIVE, BW_CLOSED, BW_MOVED, BW_KILLED };

/* How a borrowed object stands to the one that gave it. `BW_NEW` is a child that was just made. */
typedef enum bw_relation { BW_CHILD, BW_PART, BW_SIBLING, BW_PARENT, BW_NEW } bw_relation;

/* How a new object depends on another, which in each case is destroyed only after it. */
typedef enum bw_reliance {
    BW_BELONGS, /* it ends however the other does */
    BW_USES,    /* it ends if the library destroys the other */
    BW_NEEDS
} bw_reliance;

/* What makes two pointers the same object: its address as its topmost base, and that base's class
   number. `type` is the number of its own class. */
typedef struct bw_identity {
    void *address;
    uint32_t family;
    uint32_t type;
} bw_identity;

/* Families that are not classes. */
#define BW_HOST_VALUE 0x7ffffffcu /* something of the host's that the library points into */
#define BW_CALLABLE 0x7ffffffdu
#define BW_NUMBER 0x7ffffffeu /* a number in the library's memory */
#define BW_TEXT 0x7fffffffu

/* Slots of `bw_keep` that never replace anything. */
#define BW_ACCUMULATE 0
#define BW_FOR_LIFE UINT64_MAX /* the holder is being constructed */

/* Which borrowed objects an invalidation reaches. */
typedef struct bw_filter {
    /* Unless 0, spares what was borrowed under another key of the same kind. */
    uint64_t key;
    /* Unless null, spares objects of any other class. */
    const uint32_t *types;
    size_t type_count;
    /* Looks at everything under the node's root. */
    bool whole_root;
} bw_filter;

struct bw_node {
    /* Hosts read the first two fields, and have the third to themselves. */
    volatile uint8_t state; /* a `bw_state` */
    const char *killer;     /* for `BW_KILLED`, the call that did it and how to overrule that */
    void *wrapper;

    bw_identity identity;
    uint64_t key; /* what it was borrowed under; for text, its size */
    uint64_t hash;
    void *object;
    bw_destructor destroy;
    void *storage;
    bw_destructor free_storage;
    bw_node *root;
    /* Equal for an object and those that were made from it, or borrowed from it. */
    volatile uintptr_t clan;
    bw_edge *source;
    bw_edge *in, *out, *slots;
    bw_node *next_alike, **alike_link;     /* in the table of identities */
    bw_node *next_suspect, **suspect_link; /* among those that a cycle may be holding up */
    bw_node *next_work;
    bw_edge *cursor, *came_by; /* during a search for cycles */
    bw_node *leads_to;         /* likewise: a node that it reaches by no keep */
    size_t holds, in_count, inner_count;
    uint8_t flags, colour;
    uint8_t marks; /* `bw_mark`s */

    bw_peer *peer;
    bw_share *share;
    bw_node *next_lent, **lent_link; /* among those that wait for the library's shares to go */
    bw_node *next_lead;
    uint32_t sharers; /* how many edges account for the library's shares */
    uint32_t epoch;   /* `bw_epoch`, if it leads to a peer */
    uint32_t lead;    /* its number in the last survey, or 0 if that no longer holds for it */
};

/* Each function that returns a node gives the caller one hold on it. */

/* An object that the host owns. `destroy` may be null. */
bw_node *bw_own(bw_identity identity, void *object, bw_destructor destroy);

/* The same for an object that the library has just handed over. What was borrowed of it before has
   moved, since its owner can no longer vouch for it. */
bw_node *bw_claim(bw_identity identity, void *object, bw_destructor destroy);

/* An object that the library owns, given by `source` or, if that is null, by nothing that ends.
   An object that the graph already knows keeps its node. */
bw_node *bw_borrow(bw_identity identity, bw_node *source, bw_relation relation, uint64_t key);

/* The node of an owned object, or null. */
bw_node *bw_find(bw_identity identity);

/* A lasting copy of some text. `object` is a `bw_slice` of it, with a NUL after its end. With
   `shared`, equal texts get one node. */
bw_node *bw_text(const char *data, size_t size, bool shared);

/* An error, which is freed with its node. The object that was thrown is a part of it. */
bw_node *bw_own_error(bw_error *error);

void bw_hold(bw_node *node);

/* Gives up a hold. The node may outlast it, so a host whose memory the object lies in hands that
   memory over as `storage`. */
void bw_release(bw_node *node, void *storage, bw_destructor free_storage);

/* Makes a new owned object a view into `source`, with which it dies. */
void bw_attach(bw_node *view, bw_node *source, bw_relation relation, uint64_t key);

/* The same for a view that is just a pointer. All views of one target then end together. */
void bw_attach_pointer(bw_node *view, bw_node *source, bw_relation relation, uint64_t key);

/* A new object points into `on`. */
void bw_rely(bw_node *node, bw_node *on, bw_reliance how);

/* `holder`, or the library itself if that is null, stores a pointer to `subject`. It forgets what
   it had in the same `slot`, also when `subject` is null. */
void bw_keep(bw_node *holder, bw_node *subject, uint64_t slot);

/* `holder` keeps whatever `subject` points at now. */
void bw_pass_on(bw_node *holder, bw_node *subject);

/* The same for a new object that has copied those pointers, and so is no use without their
   targets. */
void bw_inherit(bw_node *heir, bw_node *subject);

/* `child`, which `parent` keeps, points back at it. It is still destroyed after its parent. */
void bw_point_back(bw_node *child, bw_node *parent);

/* `child` has moved under `parent`. One that the host owns is only kept, unless `even_owned`. */
void bw_adopt(bw_node *parent, bw_node *child, bool even_owned);

/* Ends an owned object and its children, and destroys them as soon as nothing keeps them. */
void bw_close(bw_node *node);

/* Destroys the owned objects that belong to one that the library is about to destroy. */
void bw_close_children(bw_node *node);

/* The library has destroyed an object (`BW_KILLED`) or taken it over (`BW_MOVED`). One that the
   host owns is left alone unless `even_owned`. `killer` must be static. */
void bw_kill(bw_node *node, enum bw_state state, bool even_owned, const char *killer);

/* Kills what was borrowed from an object. `filter` may be null. */
void bw_invalidate(bw_node *node, const bw_filter *filter, const char *killer);

/* An object that is lent for one upcall, unless the host owns it. */
bw_node *bw_lend_argument(bw_identity identity);

/* Ends that loan, and gives up the hold. */
void bw_expire(bw_node *node);

/* Shared objects. The node of one owns a share for as long as a host needs the object. It then lets
   go, and lingers with what it keeps until the library's shares have gone too. */

/* An object of which the library has just given a share, which this takes over. One that a host
   owns already keeps its node if it is a peer, or with `reuse`. */
bw_node *bw_co_own(bw_identity identity, bw_share *share, bool reuse);

/* The share of an owned object, which is made if need be. */
bw_share *bw_share_out(bw_node *node, bw_sharer sharer, void *object);

/* Follows a call in which `holder`, or the library if that is null, may have taken a share of
   `subject` or given up another. `subject` may be null. */
void bw_entrust(bw_node *holder, bw_node *subject);

/* Looks at who else owns an object now, or every object if `node` is null. */
void bw_review(bw_node *node);

/* Whether the library could be made its only owner, or one of several. */
bool bw_can_give(const bw_node *node);
bool bw_can_share(const bw_node *node);

/* Peers. The host's object is gripped while an edge points at its node or the library owns it. */

typedef struct bw_host {
    /* Keeps a peer's object from being collected, or stops. It is called with the graph's lock. */
    void (*grip)(bw_peer *peer, bool is_gripped);
    /* Unless null, it is given the peer's `host` after the grip has ended, without the lock. */
    bw_destructor drop;
    /* Unless null, says that a survey no longer holds for a gripped peer. With the lock. */
    void (*restore)(bw_peer *peer);
    /* If this gives true, the node stays as it is until it is given to `bw_resume`. With the lock.
     */
    bool (*postpone)(bw_node *node);
    /* Runs a destructor that may call a peer. */
    void (*destroy)(bw_destructor destructor, void *object);
} bw_host;

/* A host sets this before it makes its first peer. */
extern const bw_host *bw_the_host;
extern size_t bw_peer_count;

static inline bool bw_has_peers(void) {
    return __builtin_expect(__atomic_load_n(&bw_peer_count, __ATOMIC_RELAXED) != 0, 0);
}

/* It must then be given to one of the next three. */
bw_peer *bw_new_peer(const bw_table *table);
void bw_discard_peer(bw_peer *peer);

/* Makes a new object the native half of a peer. `free_derived` is null unless it is of the shim's
   subclass. */
void bw_attach_peer(bw_node *node, bw_peer *peer, bw_destructor free_derived);

/* The node of a callable, which the host has gripped. `key` is equal for equal callables. */
bw_node *bw_own_callable(bw_peer *peer, uintptr_t key, uint32_t type);

/* The node of such a callable, after skipping some. Null if there is none. */
bw_node *bw_find_callable(uintptr_t key, uint32_t type, size_t skipped);

/* Whether a peer's native half is ending with no word from the graph, and must then be given to
   `bw_end_peer`. */
bool bw_is_departing(bw_peer *peer);
void bw_end_peer(bw_peer *peer);

extern uint32_t bw_epoch;
extern bw_node bw_library;

/* Whether a peer can be reached from a node. It may still say so after that has ceased. */
static inline bool bw_leads_to_peer(const bw_node *node) { return node->epoch == bw_epoch; }

/* Whether one node can be reached from another that leads to a peer. It needs the lock. */
bool bw_reaches(bw_node *from, const bw_node *to);

/* A survey shows a host's collector every way to a gripped peer, so that it can find a cycle that
   runs through native objects. All of it is called with the graph's lock. */
typedef struct bw_surveyor {
    /* The nodes are numbered from 1. A rooted one is held up by something other than its holds and
       its links. `peer` is null unless it is gripped. */
    void (*node)(size_t holds, bool is_rooted, bw_peer *peer);
    void (*link)(uint32_t from, uint32_t to);
    /* It may be null. */
    void (*finish)(void);
} bw_surveyor;

void bw_survey(const bw_surveyor *surveyor);

/* A node's number in the last survey. It is 0 once there may be a way to it that that lacks. */
static inline uint32_t bw_lead_of(const bw_node *node) {
    return node && bw_leads_to_peer(node) ? node->lead : 0;
}

/* The collector has found that nothing but such a cycle refers to a peer, or to any wrapper that
   leads to it. If the survey still holds, all of those end. */
void bw_abandon(uintptr_t token);

/* Lets a host choose when a destructor runs. Both are called with the graph's lock. */
typedef struct bw_steward {
    /* If this gives false, the node stays as it is until it is given to `bw_resume`. Its
       `next_work` is the steward's meanwhile. */
    bool (*admit)(bw_node *node);
    /* Follows the destructor of a node that was admitted. */
    void (*dismiss)(void);
} bw_steward;

extern const bw_steward *bw_the_steward;

/* Destroys a list of nodes that were not admitted. */
void bw_resume(bw_node *first);

/* Destroys every cycle that no host can reach. Small ones go without being asked. */
void bw_collect(void);

/* The key of a borrow is never 0. Its top bits give its kind, and are 0 for a field's. */
#define BW_KEY_BITS 62

static inline uint64_t bw_key(uint64_t kind, uint64_t value) {
    return kind << BW_KEY_BITS | (value & (((uint64_t)1 << BW_KEY_BITS) - 1));
}

static inline uint64_t bw_number_key(uint64_t number) { return bw_key(1, number); }
uint64_t bw_text_key(const void *data, size_t size);

#endif
