// The lifetime rules in their plainest form. Nothing is counted or cached: every question is
// answered by a fresh walk over all the links.
#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "driver.hpp"

constexpr int MOST_OBJECTS = 256, NONE = -1;
using Set = std::bitset<MOST_OBJECTS>;

// Why one object must outlast another, strongest first.
enum Link { SOURCE, BELONGS, NEEDS, KEEPS };

struct Object {
    bw_node *node = nullptr;
    bool owned = false, part = false;
    // Reachable when the last step ended.
    bool present = true;
    int holds = 0, state = BW_LIVE, source = NONE;
    // Stands for the fields of a borrowed object, which last as long as its owner.
    int fields = NONE;
    std::map<int, Link> links;
    std::map<std::uint64_t, int> slots;
};

struct Model {
    std::vector<Object> objects;

    int size() const { return int(objects.size()); }

    int add(bool owned, int holds) {
        objects.emplace_back();
        objects.back().owned = owned;
        objects.back().holds = holds;
        return size() - 1;
    }

    bool usable(int x) const { return objects[x].holds && objects[x].state == BW_LIVE; }

    int root(int x) const { return objects[x].source == NONE ? x : root(objects[x].source); }

    bool descends(int x, int from) const {
        return x == from || (objects[x].source != NONE && descends(objects[x].source, from));
    }

    std::vector<std::pair<int, Link>> links(int x) const {
        std::vector<std::pair<int, Link>> all(objects[x].links.begin(), objects[x].links.end());
        if (objects[x].source != NONE) all.emplace_back(objects[x].source, SOURCE);
        for (auto [slot, to] : objects[x].slots) all.emplace_back(to, KEEPS);
        return all;
    }

    // Adds to `seen` all that `x` leads to by the links that `follow` accepts.
    template <class Follow> void reach(int x, Set &seen, Follow follow) const {
        if (seen[x]) return;
        seen[x] = true;
        for (auto [to, link] : links(x)) {
            if (follow(x, to, link)) reach(to, seen, follow);
        }
    }

    Set reach(int x, Link weakest, Set seen = {}) const {
        reach(x, seen, [=](int, int, Link link) { return link <= weakest; });
        return seen;
    }

    Set reachable() const {
        Set seen;
        for (int x = 0; x < size(); x++) {
            const Object &object = objects[x];
            bool taken = object.holds && object.state == BW_MOVED && !object.owned;
            if (usable(x) || taken) seen = reach(x, KEEPS, seen);
        }
        return seen;
    }

    // What `x` must be destroyed before. A link may be cut only as the weakest of some cycle.
    Set outlasting(int x) const {
        Set seen;
        reach(x, seen, [&](int from, int to, Link link) {
            return link == SOURCE || !reach(to, link)[from];
        });
        return seen.reset(x);
    }

    void link(int from, int to, Link link) {
        if (from == to || objects[from].source == to) return;
        Link &stored = objects[from].links.emplace(to, link).first->second;
        if (link < stored) stored = link;
    }

    bool lives_in(int x, int owner) const {
        if (x == owner) return true;
        if (root(x) != owner || objects[x].owned) return false;
        return !objects[x].part || lives_in(objects[x].source, owner);
    }

    void set_source(int x, int giver, bw_relation relation) {
        auto skippable = [&] {
            return objects[giver].source != NONE && objects[giver].links.empty();
        };
        if (relation == BW_SIBLING && skippable()) giver = objects[giver].source;
        while (relation == BW_PARENT && skippable()) giver = objects[giver].source;
        objects[x].source = giver;
        objects[x].part = relation == BW_PART;
    }

    void rely(int x, int on, bool belongs) {
        if (!lives_in(on, root(x))) link(x, on, belongs ? BELONGS : NEEDS);
    }

    int keeper(int holder) {
        if (objects[holder].owned) return root(holder);
        if (objects[holder].fields == NONE) objects[holder].fields = add(false, 0);
        link(root(holder), objects[holder].fields, KEEPS);
        return objects[holder].fields;
    }

    void keep(int holder, int subject, std::uint64_t slot) {
        bool needed = subject != NONE && !lives_in(subject, root(holder));
        bool view = objects[holder].owned && root(holder) != holder;
        if (slot == BW_ACCUMULATE || slot == BW_FOR_LIFE || view) {
            bool for_life = slot == BW_FOR_LIFE && root(holder) == holder;
            if (needed) link(keeper(holder), subject, for_life ? NEEDS : KEEPS);
            return;
        }
        auto &slots = objects[keeper(holder)].slots;
        if (slots.count(slot) && slots[slot] == subject) return;
        slots.erase(slot);
        if (needed) slots[slot] = subject;
    }

    void pass_on(int holder, int subject) {
        if (holder == subject) return;
        for (auto [to, link] : links(subject)) {
            if (objects[to].node) {
                keep(holder, to, BW_ACCUMULATE);
            } else {
                pass_on(holder, to);
            }
        }
        if (objects[subject].fields != NONE) pass_on(holder, objects[subject].fields);
    }

    void adopt(int parent, int child, bool even_owned) {
        bool taken = even_owned && root(child) == child;
        bool moved = !objects[child].owned && root(child) == root(parent);
        if (descends(parent, child) || !(taken || moved)) return keep(parent, child, BW_ACCUMULATE);
        if (taken) pass_on(parent, child);
        objects[child].owned = false;
        set_source(child, parent, BW_CHILD);
    }

    // Ends the victims and all that depends on them.
    void end(Set victims, int state, bool gone) {
        for (int x = 0; x < size(); x++) {
            Object &object = objects[x];
            if (!object.present || (reach(x, BELONGS) & victims).none()) continue;
            if (object.state == BW_LIVE) object.state = state;
            if (state == BW_CLOSED || object.fields == NONE) continue;
            if (gone) {
                for (Object &owner : objects) owner.links.erase(object.fields);
            }
            object.fields = NONE;
        }
    }

    // What was borrowed from `giver` or from its parts.
    Set contents(int giver) const {
        Set found;
        for (int x = 0; x < size(); x++) {
            if (!objects[x].present) continue;
            for (auto [to, link] : links(x)) {
                if (to != giver) continue;
                if (link == SOURCE && objects[x].part) {
                    found |= contents(x);
                } else if (link == SOURCE || (link == BELONGS && !objects[x].owned)) {
                    found[x] = true;
                }
            }
        }
        return found;
    }
};
