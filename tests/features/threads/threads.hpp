// Callbacks on the library's own threads.
#pragma once
#include <atomic>
#include <chrono>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

/// Calls `f(0)` to `f(count - 1)`, each on a thread of its own, and adds up the results.
inline int sum_in_parallel(int count, const std::function<int(int)> &f) {
    std::atomic<int> sum{0};
    std::vector<std::thread> threads;
    for (int i = 0; i < count; i++) threads.emplace_back([&, i] { sum += f(i); });
    for (std::thread &thread : threads) thread.join();
    return sum;
}

/// No call of the host's is on that thread to raise a failure.
inline void run_on_thread(std::function<void()> f) { std::thread(std::move(f)).join(); }

/// A failing `f` gives -1, by a hint.
inline int ask_on_thread(std::function<int()> f) {
    int answer = 0;
    std::thread([&] { answer = f(); }).join();
    return answer;
}

struct Listener {
    virtual ~Listener() = default;
    virtual void tick(int count) = 0;
};

/// Calls its listener from a thread, which its destructor joins.
class Ticker {
  public:
    explicit Ticker(Listener *listener) : listener_(listener), thread_([this] { run(); }) { ++alive; }
    ~Ticker() { stopped_ = true, thread_.join(), --alive; }
    void wait_for(int count) const { while (ticks_ < count) std::this_thread::yield(); }
    static int living() { return alive; }

  private:
    void run() {
        for (; !stopped_; ++ticks_) {
            listener_->tick(ticks_);
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
    }
    static inline std::atomic<int> alive{0};
    Listener *listener_;
    std::atomic<bool> stopped_{false};
    std::atomic<int> ticks_{0};
    std::thread thread_;
};

/// Goes on calling from a detached thread until the process has ended.
inline void call_forever(std::function<int()> f) {
    std::thread([f = std::move(f)] { for (;;) f(); }).detach();
}

/// Calls from a static destructor, after the host has ended.
inline void call_at_exit(std::function<void()> f) {
    static struct Last { std::function<void()> f; ~Last() { f(); } } last;
    last.f = std::move(f);
}

/// Goes on calling from a thread that a static destructor joins.
inline void call_until_exit(std::function<void()> f) {
    static struct Worker {
        std::atomic<bool> stopped{false};
        std::thread thread;
        ~Worker() { stopped = true, thread.join(); }
    } worker;
    worker.thread = std::thread([f = std::move(f)] { while (!worker.stopped) f(); });
}

struct Queue { int size() const { return length; } int length = 0; std::vector<int> items; };

/// Its thread gives a callback an object, and calls it once more while the destructor joins it.
class Poller {
  public:
    Poller(Queue *queue, std::function<void(Queue &)> f) : queue_(queue) {
        ++alive;
        thread_ = std::thread([this, f] {
            Queue own;
            for (; !stopped_; std::this_thread::sleep_for(std::chrono::milliseconds(1))) f(own);
            f(*queue_);
        });
    }
    ~Poller() { stopped_ = true, thread_.join(), --alive; }
    static int living() { return alive; }

  private:
    static inline std::atomic<int> alive{0};
    Queue *queue_;
    std::atomic<bool> stopped_{false};
    std::thread thread_;
};
