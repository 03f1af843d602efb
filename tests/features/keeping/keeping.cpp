#include "keeping.hpp"

#include <utility>

static std::string record;

std::string destroyed() { return std::exchange(record, ""); }

Actor::~Actor() { record += "A"; }
std::string Actor::scene_name() const { return scene_->name_; }
Scene::~Scene() { record += "S"; }
void Scene::add_actor(Actor *actor) { actors_.emplace_back(actor)->scene_ = this; }

void Index::add(const std::string &word) { words_.emplace_back(word); }
std::string Index::joined() const {
    std::string all;
    for (std::string_view word : words_) all += word;
    return all;
}

void first_word(const std::string &text, Piece *word) {
    word->data_ = text.data();
    word->size_ = text.find(' ');
}

Gain::Gain(const double &factor) : factor_(factor) {}

Sink::~Sink() { record += "K"; }
Mixer::Mixer() = default;
Mixer::~Mixer() { record += "M"; }
void Mixer::enable_logging(Sink *) {}
void Mixer::set_sink(Sink *, int) {}

counter::~counter() { record += "C"; }
void counter_init(counter *c) { c->count = 0; }
