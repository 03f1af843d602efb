// Turns a C++ exception into the C ABI's error.
#include <stdexcept>
#include <typeinfo>

#include "bw_shim.hpp"

namespace bw_support {
namespace {

struct Error : bw_error {
    std::string text;
    std::exception_ptr exception; // keeps `object` alive
};

void release(bw_error *error) { delete static_cast<Error *>(error); }

template <class T> bool is(const std::exception *error) {
    return dynamic_cast<const T *>(error) != nullptr;
}

int kind_of(const std::exception *error) {
    // The commonest, for which each failed cast below would search the whole hierarchy.
    if (typeid(*error) == typeid(std::runtime_error)) return BW_ERROR_RUNTIME;
    if (is<std::runtime_error>(error)) {
        if (is<std::overflow_error>(error)) return BW_ERROR_OVERFLOW;
        return is<std::range_error>(error) ? BW_ERROR_INVALID_ARGUMENT : BW_ERROR_RUNTIME;
    }
    if (is<std::out_of_range>(error)) return BW_ERROR_OUT_OF_RANGE;
    if (is<std::invalid_argument>(error) || is<std::domain_error>(error) ||
        is<std::length_error>(error)) {
        return BW_ERROR_INVALID_ARGUMENT;
    }
    return is<std::bad_alloc>(error) ? BW_ERROR_OUT_OF_MEMORY : BW_ERROR_RUNTIME;
}

std::string nonstandard_message() {
    try {
        throw;
    } catch (const char *text) {
        return text ? text : "";
    } catch (const std::string &text) {
        return text;
    } catch (int code) {
        return "a C++ exception of type int: " + std::to_string(code);
    } catch (...) {
        return "a C++ exception of an unknown type";
    }
}

} // namespace

bw_error *describe(int kind, int type, std::string message, const void *object) noexcept {
    try {
        std::unique_ptr<Error> error(new Error());
        error->text = std::move(message);
        if (object) error->exception = std::current_exception();
        error->kind = kind;
        error->type = type;
        error->message = error->text.c_str();
        error->size = error->text.size();
        error->object = object;
        error->release = release;
        return error.release();
    } catch (...) {
        return bw_out_of_memory();
    }
}

bw_error *describe(const std::exception *standard) noexcept {
    try {
        return standard ? describe(kind_of(standard), -1, standard->what(), nullptr)
                        : describe(BW_ERROR_OTHER, -1, nonstandard_message(), nullptr);
    } catch (...) {
        return bw_out_of_memory();
    }
}

} // namespace bw_support
