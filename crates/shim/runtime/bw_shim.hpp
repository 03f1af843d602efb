// Support for C++ thunks. It needs only C++11, since it is compiled as the library's headers are.
#ifndef BW_SHIM_HPP
#define BW_SHIM_HPP

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "bw_shim.h"

namespace bw_support {

// Overloads that take a `Rank` are tried from the highest down.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

// Memory from the allocation function that `delete` will pair with.
template <class T> struct Heap {
    template <class U = T> static auto take(Rank<1>) -> decltype(U::operator new(sizeof(U))) {
        return U::operator new(sizeof(U));
    }
    template <class U = T> static auto give(void *p, Rank<2>) -> decltype(U::operator delete(p)) {
        U::operator delete(p);
    }
    template <class U = T>
    static auto give(void *p, Rank<1>) -> decltype(U::operator delete(p, sizeof(U))) {
        U::operator delete(p, sizeof(U));
    }
    static void *take(Rank<0>) {
#ifdef __cpp_aligned_new
        if (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
            return ::operator new(sizeof(T), std::align_val_t(alignof(T)));
        }
#endif
        return ::operator new(sizeof(T));
    }
    static void give(void *p, Rank<0>) {
#ifdef __cpp_aligned_new
        if (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
            return ::operator delete(p, std::align_val_t(alignof(T)));
        }
#endif
        ::operator delete(p);
    }
};

// Where a result is constructed: the host's memory, or else the heap's, which is given back if the
// construction throws.
template <class T> class Place {
  public:
    explicit Place(void *at) : at_(at ? at : Heap<T>::take(Rank<1>())), taken_(!at) {}
    Place(const Place &) = delete;
    Place &operator=(const Place &) = delete;
    ~Place() {
        if (taken_) Heap<T>::give(at_, Rank<2>());
    }

    void *get() const { return at_; }

    // For a constructor, which may leave fields unset.
    void *zeroed() const {
        __builtin_memset(at_, 0, sizeof(T));
#ifdef __GNUC__
        // Otherwise the compiler drops stores that come before an object's lifetime.
        __asm__ __volatile__("" : : "r"(at_) : "memory");
#endif
        return at_;
    }

    void *done() {
        taken_ = false;
        return at_;
    }

  private:
    void *at_;
    bool taken_;
};

// A destructor that throws has still ended its object, and nobody is there to tell.
template <class T> void destroy(void *object) noexcept {
    try {
        static_cast<T *>(object)->~T();
    } catch (...) {
    }
}

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdelete-non-virtual-dtor" // hosts free an object as its own class
#endif
template <class T> void dispose(void *object) noexcept {
    try {
        delete static_cast<T *>(object);
    } catch (...) {
    }
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

static_assert(sizeof(std::string) <= sizeof(bw_slice::storage), "a string must fit in a slice");

inline std::string *string_in(bw_slice *slice) {
    return static_cast<std::string *>(static_cast<void *>(slice->storage));
}

inline void release_string(bw_slice *slice) { string_in(slice)->~basic_string(); }

// Points a slice at the string in its storage.
inline void expose(bw_slice *slice) {
    slice->data = string_in(slice)->data();
    slice->size = string_in(slice)->size();
    slice->release = release_string;
}

// Gives the string that has been constructed in the slice's storage. A short one lies there whole,
// and so needs no release.
inline void give_constructed(bw_slice *slice) {
    expose(slice);
    if (uintptr_t(slice->data) - uintptr_t(slice->storage) < sizeof slice->storage) {
        slice->release = nullptr;
    }
}

// Gives a string by moving it into the slice.
inline void give(bw_slice *slice, std::string text) {
    ::new (slice->storage) std::string(std::move(text));
    expose(slice);
}

// Makes a slice own its bytes, which may lie in a temporary of the thunk.
inline void detach(bw_slice *slice) {
    if (slice->data) give(slice, std::string(static_cast<const char *>(slice->data), slice->size));
}

template <class Text> void lend(bw_slice *slice, const Text &text) {
    bw_lend(slice, text.data() ? text.data() : "", text.size());
}
template <class Text> void lend(bw_slice *slice, Text *text) {
    bw_lend(slice, text ? text->data() : nullptr, text ? text->size() : 0);
}

// The library's string in a cell, built from the host's bytes on first use.
class TextCell {
  public:
    explicit TextCell(bw_slice *slice) : slice_(slice) {
        if (slice && !slice->release) {
            give(slice, std::string(static_cast<const char *>(slice->data), slice->size));
        }
    }
    TextCell(const TextCell &) = delete;
    TextCell &operator=(const TextCell &) = delete;
    ~TextCell() {
        if (slice_) expose(slice_);
    }
    std::string *get() const { return slice_ ? string_in(slice_) : nullptr; }

  private:
    bw_slice *slice_;
};

// Each of these describes the exception that is being handled. `standard` is that exception if it
// derives from `std::exception`, and null otherwise.

// Tries the library's classes and then the standard ones. Each shim defines it.
bw_error *caught(const std::exception *standard) noexcept;
bw_error *describe(const std::exception *standard) noexcept;
bw_error *describe(int kind, int type, std::string message, const void *object) noexcept;

template <class T>
auto message(const T &error, Rank<2>) -> decltype(std::string(error.what())) {
    return error.what();
}
template <class T> std::string message(const T &, Rank<0>) { return std::string(); }

template <class T>
bw_error *match(const std::exception *standard, int kind, int type, std::true_type) {
    const T *error = dynamic_cast<const T *>(standard);
    return error ? describe(kind, type, standard->what(), error) : nullptr;
}

// Only a throw can find the type of an exception with no polymorphic base in common.
template <class T> bw_error *match(const std::exception *, int kind, int type, std::false_type) {
    try {
        throw;
    } catch (const T &error) {
        return describe(kind, type, message(error, Rank<2>()), std::addressof(error));
    } catch (...) {
        return nullptr;
    }
}

// Null unless the exception is a `T`.
template <class T> bw_error *match(const std::exception *standard, int kind, int type) {
    return match<T>(standard, kind, type, std::is_convertible<T *, std::exception *>());
}

} // namespace bw_support

// Ends a thunk's `try` block. Standard exceptions are classified without a second throw.
#define BW_CATCH(error)                                                                            \
    catch (const std::exception &bw_exception) {                                                   \
        *error = bw_support::caught(&bw_exception);                                                \
    }                                                                                              \
    catch (...) {                                                                                  \
        *error = bw_support::caught(nullptr);                                                      \
    }

#endif
