// Random programs over peers and shared objects, with a host that counts references and has a
// collector for cycles.
#include <deque>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "driver.hpp"

namespace {

// A `shared_ptr`'s control block. The host's share is one of its owners until that lets go.
struct Share : bw_share {
    size_t owners = 1;
    bool is_hosts = true, has_ended = false;
    void *owned = nullptr;
    bw_destructor destroy = nullptr;

    void lose_owner() {
        if (--owners) return;
        destroy(owned);
        has_ended = true;
    }
};

// A native object and its wrapper.
struct Thing {
    bool is_named = true, is_destroyed = false;
    // Of the wrapper, which has a hold on `node` until this is 0.
    int references = 1;
    bw_node *node = nullptr;
    bw_peer *peer = nullptr;
    // What the wrapper refers to, what the object points at, and what it has a share of.
    Thing *attribute = nullptr, *kept = nullptr, *shared = nullptr;
    Share share;
};

void unreference(void *object);

void set_attribute(Thing *thing, Thing *value) {
    if (value) value->references++;
    std::swap(thing->attribute, value);
    if (value) unreference(value);
}

void unreference(void *object) {
    Thing *thing = static_cast<Thing *>(object);
    if (!thing || --thing->references) return;
    if (thing->node->peer) thing->node->peer->host = nullptr;
    set_attribute(thing, nullptr);
    drop(thing->node);
}

void grip(bw_peer *peer, bool is_gripped) {
    Thing *thing = static_cast<Thing *>(peer->host);
    if (thing && is_gripped) thing->references++;
}

const bw_host host = {grip, unreference, nullptr, [](bw_node *) { return false; },
                      [](bw_destructor destructor, void *object) { destructor(object); }};

void destroy(void *object) {
    Thing *thing = static_cast<Thing *>(object);
    CHECK(!thing->is_destroyed);
    thing->is_destroyed = true;
    if (thing->shared) thing->shared->share.lose_owner();
    if (thing->peer && bw_is_departing(thing->peer)) bw_end_peer(thing->peer);
}

bw_share *first_share(void *object, void *owned, bw_destructor destructor) {
    Share &share = static_cast<Thing *>(object)->share;
    share.owned = owned;
    share.destroy = destructor;
    share.others = [](const bw_share *base) -> size_t {
        const Share *own = static_cast<const Share *>(base);
        return own->owners ? own->owners - own->is_hosts : !own->has_ended;
    };
    share.let_go = share.release = [](void *base) {
        Share *own = static_cast<Share *>(static_cast<bw_share *>(base));
        if (std::exchange(own->is_hosts, false)) own->lose_owner();
    };
    return &share;
}

// The collector's copy of a node.
struct Mirror {
    bool is_rooted;
    bw_peer *peer;
    std::vector<uint32_t> links;
};

std::vector<Mirror> mirrors;

const bw_surveyor surveyor = {
    [](size_t, bool is_rooted, bw_peer *peer) { mirrors.push_back({is_rooted, peer, {}}); },
    [](uint32_t from, uint32_t to) { mirrors[from - 1].links.push_back(to); }, nullptr};

struct Marker {
    std::set<const Thing *> things;
    std::set<uint32_t> leads;

    void mark(const Thing *thing) {
        if (!thing || !things.insert(thing).second) return;
        mark(thing->attribute);
        mark(bw_lead_of(thing->node));
    }

    void mark(uint32_t lead) {
        if (!lead || !leads.insert(lead).second) return;
        const Mirror &mirror = mirrors[lead - 1];
        for (uint32_t link : mirror.links) mark(link);
        if (mirror.peer) mark(static_cast<Thing *>(mirror.peer->host));
    }
};

class Program {
  public:
    explicit Program(unsigned seed) : random_(seed) {}

    void step() {
        size_t a = pick(), b = pick();
        switch (a == things_.size() ? 0 : random_() % 8) {
        case 0:
        case 1: make(random_() % 2); break;
        case 2: keep(&things_[a], at(b)); break;
        // A cycle of shares alone would leak in C++ too.
        case 3: share(&things_[a], b > a ? at(b) : nullptr); break;
        case 4: set_attribute(&things_[a], things_[a].peer ? at(b) : nullptr); break;
        case 5:
        case 6: forget(&things_[a]); break;
        default: collect();
        }
        std::set<const Thing *> seen;
        for (const Thing &thing : things_) check_usable(thing.is_named ? &thing : nullptr, seen);
    }

    // Each collection that leaves garbage must at least have ended something.
    void finish() {
        for (Thing &thing : things_) forget(&thing);
        for (size_t before = remaining(), after; before; before = after) {
            collect();
            CHECK((after = remaining()) < before);
        }
        CHECK(!bw_has_peers());
    }

  private:
    Thing *at(size_t index) { return index < things_.size() ? &things_[index] : nullptr; }

    // One that the program has a name for, or else the number of things.
    size_t pick() {
        std::vector<size_t> named = {things_.size()};
        for (size_t i = 0; i < things_.size(); i++) {
            if (things_[i].is_named) named.push_back(i);
        }
        return named[random_() % named.size()];
    }

    size_t remaining() const {
        size_t count = 0;
        for (const Thing &thing : things_) count += !thing.is_destroyed + (thing.references > 0);
        return count;
    }

    void make(bool is_peer) {
        static const bw_table table = {sizeof table};
        Thing *thing = &things_.emplace_back();
        thing->node = bw_own(identity(number(thing)), thing, destroy);
        if (!is_peer) return;
        thing->peer = bw_new_peer(&table);
        thing->peer->host = thing;
        bw_attach_peer(thing->node, thing->peer, destroy);
    }

    static void keep(Thing *holder, Thing *subject) {
        holder->kept = subject;
        bw_keep(holder->node, subject ? subject->node : nullptr, 2);
    }

    static void share(Thing *holder, Thing *subject) {
        if (subject) bw_share_out(subject->node, first_share, subject);
        if (subject) subject->share.owners++;
        Thing *before = std::exchange(holder->shared, subject);
        if (before) before->share.lose_owner();
        bw_entrust(holder->node, subject ? subject->node : nullptr);
    }

    static void forget(Thing *thing) {
        if (std::exchange(thing->is_named, false)) unreference(thing);
    }

    void collect() {
        Marker marker;
        mirrors.clear();
        bw_review(nullptr);
        bw_survey(&surveyor);
        for (const Thing &thing : things_) marker.mark(thing.is_named ? &thing : nullptr);
        for (uint32_t lead = 1; lead <= mirrors.size(); lead++) {
            if (mirrors[lead - 1].is_rooted) marker.mark(lead);
        }
        std::vector<uintptr_t> abandoned;
        for (uint32_t lead = 1; lead <= mirrors.size(); lead++) {
            const bw_peer *peer = mirrors[lead - 1].peer;
            if (peer && !marker.leads.count(lead)) abandoned.push_back(bw_token(peer));
        }
        for (uintptr_t token : abandoned) bw_abandon(token);
        for (Thing &thing : things_) {
            bool is_gripped = thing.references && thing.node->peer && thing.peer->is_gripped;
            if (!is_gripped && !marker.things.count(&thing)) set_attribute(&thing, nullptr);
        }
        bw_collect();
    }

    // The library may call any peer that it can reach, and an override may use its attribute.
    static void check_usable(const Thing *thing, std::set<const Thing *> &seen) {
        if (!thing || !seen.insert(thing).second) return;
        CHECK(!thing->is_destroyed);
        CHECK(!thing->peer || (thing->references && thing->peer->host == thing));
        for (const Thing *next : {thing->attribute, thing->kept, thing->shared}) {
            check_usable(next, seen);
        }
    }

    std::mt19937 random_;
    std::deque<Thing> things_;
};

} // namespace

CASE(peers_and_shares_last_while_reachable_and_no_longer) {
    bw_the_host = &host;
    for (unsigned seed = 0; seed < 3000; seed++) {
        Program program(seed);
        for (unsigned step = 0; step < 10 + seed % 100; step++) {
            context = "seed " + std::to_string(seed) + ", step " + std::to_string(step);
            program.step();
        }
        context = "seed " + std::to_string(seed) + ", at the end";
        program.finish();
    }
}
