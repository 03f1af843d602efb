#pragma once
#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

struct Log {
    static inline std::string text;
};

/// The names of the objects that have been destroyed since the last call.
inline std::string destroyed() { return std::exchange(Log::text, ""); }

class Bell {
  public:
    explicit Bell(const std::string &name) : name_(name) {}
    Bell(const Bell &) = delete;
    ~Bell() { Log::text += name_; }
    std::string ring() const { return name_; }

  private:
    std::string name_;
};

class Door {
  public:
    Door() = default;
    Door(const Door &) = delete;
    ~Door() { Log::text += "D"; }
    void set_bell(Bell *bell) { bell_ = bell; }
    void add_bell(Bell *bell) { more_.push_back(bell); }
    void set_sign(const char *sign) { sign_ = sign; }
    void set_partner(Door *door) { partner_ = door; }
    std::string knock(const Bell &bell) { return bell.ring(); }
    std::string push() const {
        std::string all = bell_ ? bell_->ring() : "";
        for (const Bell *bell : more_) all += bell->ring();
        return all + sign_;
    }

  private:
    Bell *bell_ = nullptr;
    std::vector<Bell *> more_;
    const char *sign_ = "";
    Door *partner_ = nullptr;
};

struct Options {
    Bell *bell = nullptr;
};

class Alarm {
  public:
    explicit Alarm(const Options &options) : options_(options) {}
    std::string sound() const { return options_.bell->ring(); }

  private:
    Options options_;
};

class Tree;

class Node {
  public:
    Node(const Node &) = delete;
    int id() const { return id_; }
    Node *add_child(int id) {
        children_.emplace_back(new Node(id, this));
        if (children_.size() > 1) children_.end()[-2]->next_ = children_.back().get();
        return children_.back().get();
    }
    Node *first_child() { return children_.empty() ? nullptr : children_[0].get(); }
    Node *next_sibling() { return next_; }
    Node *parent() { return parent_; }
    void delete_child(Node *child) {
        for (auto &each : children_) {
            if (each->next_ == child) each->next_ = child->next_;
        }
        children_.erase(std::find_if(children_.begin(), children_.end(),
                                     [=](auto &each) { return each.get() == child; }));
    }

  private:
    friend class Tree;
    Node(int id, Node *parent) : id_(id), parent_(parent) {}
    int id_;
    Node *parent_, *next_ = nullptr;
    std::vector<std::unique_ptr<Node>> children_;
};

// A view: it holds a pointer and has no destructor.
class Cursor {
  public:
    explicit Cursor(Node *node) : node_(node) {}
    int id() const { return node_->id(); }

  private:
    Node *node_;
};

class Tree {
  public:
    Tree() { clear(); }
    ~Tree() { Log::text += "T"; }
    Node *root() { return root_.get(); }
    Cursor cursor() { return Cursor(root()); }
    void clear() { root_.reset(new Node(0, nullptr)); }
    void clear_marks() {}

  private:
    std::unique_ptr<Node> root_;
};

class Safe {
  public:
    void put(std::unique_ptr<Bell> bell) { bell_ = std::move(bell); }
    Bell *peek() { return bell_.get(); }
    std::unique_ptr<Bell> take() { return std::move(bell_); }
    Bell *release() { return bell_.release(); }

  private:
    std::unique_ptr<Bell> bell_;
};

inline std::unique_ptr<Door> pass(std::unique_ptr<Door> door) { return door; }
