// Smart pointers in both directions, and a host's objects that the library holds.
#pragma once
#include <memory>
#include <string>
#include <utility>

// The door keeps the bell alive, even if the bell refers back to it.
struct Bell { virtual ~Bell() = default; virtual int ring() = 0; };
class Door { Bell* b_ = nullptr; public: void fit(Bell* b) { b_ = b; } int push() { return b_ ? b_->ring() : 0; } };

// A subclass that only the taxi holds.
struct Tariff { virtual ~Tariff() = default; virtual int price(int km) const { return km; } };
class Taxi { std::shared_ptr<Tariff> t_; public:
  void use(std::shared_ptr<Tariff> t) { t_ = std::move(t); }
  int fare(int km) const { return t_ ? t_->price(km) : -1; } };

struct Job {
    explicit Job(int id = 0) : id(id) { ++alive; }
    virtual ~Job() { --alive; }
    virtual int run() { return id; }
    int id;
    static inline int alive = 0;
};

class Slot {
    std::unique_ptr<Job> job_;

  public:
    void put(std::unique_ptr<Job> job) { job_ = std::move(job); }
    std::unique_ptr<Job> take() { return std::move(job_); }
    Job *peek() { return job_.get(); }
    int run() { return job_ ? job_->run() : -1; }
};

class Pool {
    std::shared_ptr<Job> job_;
    std::weak_ptr<Job> watched_;

  public:
    void share(std::shared_ptr<Job> job) { job_ = std::move(job); }
    std::shared_ptr<Job> get() const { return job_; }
    void watch(const std::shared_ptr<Job> &job) { watched_ = job; }
    bool is_watching() const { return !watched_.expired(); }
    int run() { return job_ ? job_->run() : -1; }
};
inline std::shared_ptr<Job> shared_job(int id) { return std::make_shared<Job>(id); }

// Smart pointers as an override's arguments and results.
struct Factory {
    virtual ~Factory() = default;
    virtual std::unique_ptr<Job> make_unique(int id) = 0;
    virtual std::shared_ptr<Job> make_shared(int id) = 0;
    virtual void adopt(std::unique_ptr<Job> job) = 0;
    virtual void join(std::shared_ptr<Job> job) = 0;
};
inline void fill_slot(Factory &f, Slot &slot) { slot.put(f.make_unique(7)); }
inline void fill_pool(Factory &f, Pool &pool) { pool.share(f.make_shared(8)); }
inline void hand_over(Factory &f) { f.adopt(std::make_unique<Job>(1)), f.join(shared_job(2)); }

struct Session : std::enable_shared_from_this<Session> {
    virtual ~Session() = default;
    virtual int number() { return 1; }
    std::shared_ptr<Session> self() { return shared_from_this(); }
};
inline int number_through_self(Session &s) { return s.self()->number(); }

// It fits itself.
struct Chime : Bell { explicit Chime(Door &door) { door.fit(this); } int ring() override { return 5; } };
