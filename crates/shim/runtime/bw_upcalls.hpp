// Support for the shim's subclasses and callbacks, and for `std::shared_ptr`.
#ifndef BW_UPCALLS_HPP
#define BW_UPCALLS_HPP

#include "bw_shim.hpp"
#include "bw_upcalls.h"

#ifdef __GNUC__
// A subclass overrides only the overloads that a host can.
#pragma GCC diagnostic ignored "-Woverloaded-virtual"
#endif

namespace bw_support {

// The first virtual base of each subclass, and so the last part of it to be destroyed.
struct Peered {
    explicit Peered(bw_peer *peer) : bw_to(peer) {}
    Peered(const Peered &) = delete;
    ~Peered() { bw_depart(bw_to); }

    bw_peer *const bw_to;
};

// Nothing unwinds out of an upcall, except an ending host that is stopping its threads.
class Guard {
  public:
    ~Guard() {
        if (is_armed_) bw_park();
    }
    void disarm() { is_armed_ = false; }

  private:
    bool is_armed_ = true;
};

// Throws an upcall's error if that is sure to reach the outer call, with every destructor run.
void throw_if_possible(bw_upcall *upcall);

// Null unless the exception that is being handled was thrown by that.
bw_error *from_host(const std::exception *standard) noexcept;

// The library's string for text that a host has stored.
const std::string *stored_string(bw_slice *slice);

template <class Text> bw_str view(const Text &text) {
    return {text.data() ? text.data() : "", text.size()};
}
template <class Text> bw_str view(Text *text) { return text ? view(*text) : bw_str{nullptr, 0}; }

struct Share : bw_share {
    std::shared_ptr<const void> strong;
    std::weak_ptr<const void> weak;
    // For a host's object: it expires once that has been destroyed, which `weak` does sooner.
    std::weak_ptr<const void> ending;
};

// Null for an empty pointer.
bw_share *new_share(std::shared_ptr<const void> strong, bool is_empty);

template <class T> bw_share *new_share(const std::shared_ptr<T> &object) {
    return new_share(object, !object);
}

struct Release {
    void operator()(bw_share *share) const { share->release(share); }
};

template <class T> T *share_result(bw_share **share, const std::shared_ptr<T> &object) {
    *share = new_share(object);
    return object.get();
}

template <class T> std::shared_ptr<T> shared(const void *object, bw_share *share) {
    if (!object) return nullptr;
    return {static_cast<Share *>(share)->weak.lock(), static_cast<T *>(const_cast<void *>(object))};
}

struct Deleter {
    void *owned;
    void (*destroy)(void *);
    std::shared_ptr<const void> token;

    void operator()(const void *) {
        if (token) destroy(owned);
        token.reset();
    }
};

// A `bw_sharer`. It makes a pointer of the object's own class, for `enable_shared_from_this`.
template <class T> bw_share *share(void *object, void *owned, void (*destroy)(void *)) noexcept {
    try {
        std::shared_ptr<const void> token = std::make_shared<char>();
        std::shared_ptr<T> first(static_cast<T *>(object), Deleter{owned, destroy, nullptr});
        bw_share *made = new_share(first);
        static_cast<Share *>(made)->ending = token;
        std::get_deleter<Deleter>(first)->token = std::move(token);
        return made;
    } catch (...) {
        return nullptr;
    }
}

// What a `std::function` has of a host's callable, which lasts as long as any copy does.
inline std::shared_ptr<bw_peer> share_callable(bw_peer *peer) {
    return shared<bw_peer>(peer, bw_share_callable(peer, share<bw_peer>, bw_depart));
}

// A result that the host gives while it still has the original.
template <class T> class Reply : public bw_reply {
  public:
    Reply() : bw_reply{receive, nullptr, 0} {}
    Reply(const Reply &) = delete;
    ~Reply() {
        if (target) static_cast<T *>(target)->~T();
    }

    T &&get() {
        if (failure_) std::rethrow_exception(failure_);
        return std::move(*static_cast<T *>(target));
    }

    // For text that the host may replace.
    void update(T *original) {
        if (target || failure_) *original = get();
    }

  private:
    static std::string make(std::string *, const void *data, uintptr_t size) {
        return std::string(static_cast<const char *>(data), size);
    }
    template <class U>
    static std::shared_ptr<U> make(std::shared_ptr<U> *, const void *object, uintptr_t share) {
        return shared<U>(object, reinterpret_cast<bw_share *>(share));
    }
    static const T &make(void *, const void *object, uintptr_t) {
        return *static_cast<const T *>(object);
    }

    static void receive(bw_reply *base, const void *data, uintptr_t extra) noexcept {
        Reply *self = static_cast<Reply *>(base);
        try {
            self->target = ::new (self->bytes_) T(make(static_cast<T *>(nullptr), data, extra));
        } catch (...) {
            self->failure_ = std::current_exception();
        }
    }

    alignas(T) unsigned char bytes_[sizeof(T)];
    std::exception_ptr failure_;
};

// Where a subclass has the plain struct that an override returns by reference.
template <class T> class Stored {
  public:
    const T &set(const T &value) { return *::new (bytes_) T(value); }

  private:
    alignas(T) unsigned char bytes_[sizeof(T)];
};

// The result of an upcall that has failed and can't throw.
template <class T> auto blank(const char *, Rank<1>) -> decltype(T()) { return T(); }
template <class T> T blank(const char *name, Rank<0>) { bw_lack_value(name); }

// A copy on the heap of a callback that is not empty.
template <class T, class From> T *boxed(From &&callback) {
    T own(std::forward<From>(callback));
    return own ? new T(std::move(own)) : nullptr;
}

} // namespace bw_support

#endif
