// Random programs, each step of which must have the same outcome in the graph as in the model.
#include <random>

#include "model.hpp"

namespace {

std::vector<int> ended;

class Program {
  public:
    explicit Program(unsigned seed) : seed(seed), random(seed) {
        model.objects.reserve(MOST_OBJECTS);
    }

    void run() {
        for (int count = 0; count < 100; count++) {
            context = "seed " + std::to_string(seed) + ", step " + std::to_string(count);
            step();
            compare();
        }
        for (int x = 0; x < model.size(); x++) {
            while (model.objects[x].holds) release(x);
            compare();
        }
        CHECK(live_blocks() == 0);
    }

  private:
    unsigned seed;
    std::mt19937 random;
    Model model;

    int below(int limit) { return int(random() % limit); }

    bw_node *node(int x) { return x == NONE ? nullptr : model.objects[x].node; }

    int pick(bool usable) {
        std::vector<int> held;
        for (int x = 0; x < model.size(); x++) {
            if (usable ? model.usable(x) : model.objects[x].holds) held.push_back(x);
        }
        return held.empty() ? NONE : held[below(int(held.size()))];
    }

    int create() {
        int x = model.add(true, 1);
        auto destroy = [](void *object) { ended.push_back(int(number(object))); };
        model.objects[x].node = bw_own(identity(x + 1), address(x), destroy);
        return x;
    }

    // A call's result: an owned object, a view or a borrow, which may point into an argument.
    void produce(int receiver, int argument) {
        auto relation = bw_relation(below(4));
        int shape = below(5), x = shape < 3 ? create() : model.add(false, 1);
        if (shape >= 2) model.set_source(x, receiver, relation);
        if (shape == 2) bw_attach(node(x), node(receiver), relation, 0);
        if (shape > 2) model.objects[x].node = borrow(x + 1, node(receiver), relation);
        if (shape == 1) keep(x, receiver, BW_FOR_LIFE);
        if (below(3)) return;
        bool belongs = !model.objects[x].part && below(2);
        model.rely(x, argument, belongs);
        bw_rely(node(x), node(argument), belongs ? BW_BELONGS : BW_NEEDS);
    }

    void keep(int holder, int subject, std::uint64_t slot) {
        model.keep(holder, subject, slot);
        bw_keep(node(holder), node(subject), slot);
    }

    void release(int x) {
        model.objects[x].holds--;
        drop(node(x));
    }

    // The library returns an object again, which the host may no longer hold.
    void revisit(int x) {
        Object &object = model.objects[x];
        if (!object.node || !object.present || object.state != BW_LIVE) return;
        object.holds++;
        CHECK(borrow(x + 1, node(model.root(x))) == object.node);
    }

    void end(int x) {
        Object &object = model.objects[x];
        int how = below(4);
        bool even_owned = below(2);
        if (how == 0) {
            if (object.owned) model.end(Set().set(x), BW_CLOSED, false);
            bw_close(object.node);
        } else if (how == 1) {
            model.end(model.contents(x).reset(x), BW_KILLED, false);
            bw_invalidate(object.node, nullptr, "clear");
        } else {
            bw_state state = how == 2 ? BW_KILLED : BW_MOVED;
            if (even_owned) object.owned = false;
            if (!object.owned || object.source != NONE)
                model.end(Set().set(x), state, state == BW_KILLED);
            bw_kill(object.node, state, even_owned, "kill");
        }
    }

    void step() {
        int a = pick(true), b = pick(true), roll = below(100);
        if (a == NONE) {
            create();
        } else if (roll < 32) {
            produce(a, b);
        } else if (roll < 54) {
            keep(a, below(8) ? b : NONE, below(3));
        } else if (roll < 58) {
            model.pass_on(a, b);
            bw_pass_on(node(a), node(b));
        } else if (roll < 66) {
            bool even_owned = below(2);
            model.adopt(a, b, even_owned);
            bw_adopt(node(a), node(b), even_owned);
        } else if (roll < 72) {
            revisit(below(model.size()));
        } else if (roll < 78) {
            end(a);
        } else {
            release(pick(false));
        }
    }

    void compare() {
        Set reachable = model.reachable(), expected, seen;
        for (int x : ended) CHECK(!reachable[x]);
        bw_collect();
        for (int x : ended) {
            CHECK(!seen[x]);
            CHECK((model.outlasting(x) & seen).none());
            seen[x] = true;
        }
        ended.clear();
        for (int x = 0; x < model.size(); x++) {
            Object &object = model.objects[x];
            expected[x] = object.owned && object.present && !reachable[x];
            object.present = reachable[x];
            if (object.holds) CHECK(object.node->state == object.state);
        }
        CHECK(seen == expected);
    }
};

} // namespace

CASE(random_programs_agree_with_the_model) {
    for (unsigned seed = 0; seed < 1000; seed++) Program(seed).run();
}
