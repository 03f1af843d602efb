// Calls that free or move borrowed objects as a side effect, and the objects that depend on those.
#pragma once
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Item {
    std::string name;
};

class Row {
  public:
    Item &add(const std::string &name) { return items_.emplace_back(Item{name}); }
    Item &at(int index) { return items_.at(index); }
    void remove(int index) { items_.erase(items_.begin() + index); }
    void pop_back() { items_.pop_back(); }
    void clear_all() { items_.clear(); }
    void clear_marks() {}
    void copy_to(Row *target) const { target->items_ = items_; }
    void absorb(Row &&other) { items_ = std::move(other.items_); }

  private:
    std::vector<Item> items_;
};

class Register {
  public:
    Item *add(int id, const std::string &name) { return &(items_[id] = Item{name}); }
    Item *by_name(const std::string &name) {
        for (auto &[id, item] : items_) {
            if (item.name == name) return &item;
        }
        return nullptr;
    }
    void remove(int id) { items_.erase(id); }

  private:
    std::map<int, Item> items_;
};

class Frame {
  public:
    void set_item(std::unique_ptr<Item> item) { item_ = std::move(item); }
    Item *item() { return item_.get(); }

  private:
    std::unique_ptr<Item> item_;
};

inline std::string unframe(Frame frame) { return frame.item()->name; }

inline bool is_empty(Frame &&frame = Frame()) { return !Frame(std::move(frame)).item(); }

struct Body {
    int mass = 1;
    std::string name;
};

struct JointDef {
    Body *a = nullptr, *b = nullptr;
};

class Joint {
  public:
    int mass() const { return a_->mass + b_->mass; }

  private:
    friend class World;
    Body *a_, *b_;
};

class Selection {
  public:
    int mass() const { return bodies_.front()->mass; }

  private:
    friend class World;
    std::vector<const Body *> bodies_;
};

class Statue {
  public:
    Statue(const Statue &) = delete;
    ~Statue() { delete body_; }
    int mass() const { return body_->mass; }

  private:
    friend class World;
    Statue(const Body &model) : body_(new Body(model)) {}
    Body *body_;
};

class World {
  public:
    Body *create_body() { return &bodies_.emplace_back(); }
    Joint *create_joint(const JointDef *def) { return make_link(def->a, def->b); }
    Joint *make_link(Body *a, Body *b) {
        Joint &joint = joints_.emplace_back();
        joint.a_ = a, joint.b_ = b;
        return &joint;
    }
    Body *first_body() { return &bodies_.front(); }
    Joint *first_joint() { return &joints_.front(); }
    void destroy_body(Body *body) {
        joints_.remove_if([&](Joint &joint) { return joint.a_ == body || joint.b_ == body; });
        bodies_.remove_if([&](Body &each) { return &each == body; });
    }
    Selection select() const {
        Selection all;
        for (const Body &body : bodies_) all.bodies_.push_back(&body);
        return all;
    }
    Statue sculpt() const { return bodies_.front(); }
    void clear() { joints_.clear(), bodies_.clear(); }

  private:
    std::list<Body> bodies_;
    std::list<Joint> joints_;
};

class Scale {
  public:
    explicit Scale(Body *body) : body_(body) {}
    int mass() const { return body_->mass; }

  private:
    Body *body_;
};

class Cursor {
  public:
    explicit Cursor(World *world) : world_(world) {}
    Body *body() { return world_->first_body(); }

  private:
    World *world_;
};

struct Twig;

/// A view that is just a pointer.
class Branch {
  public:
    Branch grow(int id);
    Branch child(int id) const;
    void remove_child(const Branch &child);
    void remove_children();
    int id() const;

  private:
    friend class Plant;
    Branch(Twig *twig) : twig_(twig) {}
    Twig *twig_;
};

struct Twig {
  private:
    friend class Branch;
    int id = 0;
    std::map<int, Twig> children;
};

inline Branch Branch::grow(int id) { return twig_->children[id].id = id, child(id); }
inline Branch Branch::child(int id) const { return &twig_->children.at(id); }
inline void Branch::remove_child(const Branch &child) { twig_->children.erase(child.id()); }
inline void Branch::remove_children() { twig_->children.clear(); }
inline int Branch::id() const { return twig_->id; }

class Plant {
  public:
    Branch stem() { return &stem_; }

  private:
    Twig stem_;
};
