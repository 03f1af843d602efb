// Arguments that are held on to out of the header's sight.
#pragma once
#include <string>
#include <string_view>
#include <vector>

/// The objects that have been destroyed since the last call.
std::string destroyed();

class Scene;

class Actor {
  public:
    ~Actor();
    std::string scene_name() const;

  private:
    friend class Scene;
    Scene *scene_ = nullptr;
};

class Scene {
  public:
    ~Scene();
    void add_actor(Actor *actor);

  private:
    friend class Actor;
    std::string name_ = "a name that is too long to lie inline";
    std::vector<Actor *> actors_;
};

class Index {
  public:
    void add(const std::string &word);
    std::string joined() const;

  private:
    std::vector<std::string_view> words_;
};

class Piece {
  public:
    std::string text() const { return {data_, size_}; }

  private:
    friend void first_word(const std::string &text, Piece *word);
    const char *data_ = "";
    size_t size_ = 0;
};

void first_word(const std::string &text, Piece *word);

class Gain {
  public:
    explicit Gain(const double &factor);
    double factor() const { return factor_; }

  private:
    const double &factor_;
};

class Sink {
  public:
    ~Sink();
};

class Mixer {
  public:
    Mixer();
    ~Mixer();
    void enable_logging(Sink *sink);
    void set_sink(Sink *sink, int channel = 0);
    void remember(Sink *sink) const { last_ = sink; }

  private:
    struct Insides;
    Insides *insides_ = nullptr;
    mutable const Sink *last_ = nullptr;
};

struct counter {
    int count;
    counter *next;
    ~counter();
};

void counter_init(counter *c);
