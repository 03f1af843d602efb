// A host's exception on its way through C++, and shares of objects.
#include <mutex>
#include <typeinfo>

#include "bw_unwind.h"
#include "bw_upcalls.hpp"

namespace bw_support {
namespace {

class HostError : public std::exception {
  public:
    explicit HostError(bw_error *error) : error_(error, error->release) {}
    const char *what() const noexcept override { return error_->message; }
    const bw_error &error() const { return *error_; }

  private:
    std::shared_ptr<bw_error> error_;
};

bool is_unwinding() {
#ifdef __cpp_lib_uncaught_exceptions
    return std::uncaught_exceptions() > 0;
#else
    return std::uncaught_exception();
#endif
}

size_t count_others(const bw_share *base) {
    const Share *share = static_cast<const Share *>(base);
    long owners = share->weak.use_count();
    if (!owners) return !share->ending.expired();
    return static_cast<size_t>(owners - (share->strong.use_count() > 0));
}

void let_go(void *share) {
    std::shared_ptr<const void> last = std::move(static_cast<Share *>(share)->strong);
}

void release(void *share) { delete static_cast<Share *>(share); }

} // namespace

void throw_if_possible(bw_upcall *upcall) {
    const bw_outer *outer = upcall->outer;
    if (upcall->error && outer && outer->manner == BW_UNWINDS && !is_unwinding() &&
        bw_can_unwind(outer->frame)) {
        throw HostError(upcall->error);
    }
}

bw_error *from_host(const std::exception *standard) noexcept {
    if (!standard || typeid(*standard) != typeid(HostError)) return nullptr;
    const bw_error &error = static_cast<const HostError *>(standard)->error();
    return describe(error.kind, -1, error.object ? "" : error.message, error.object);
}

const std::string *stored_string(bw_slice *slice) {
    static std::mutex first_use;
    std::lock_guard<std::mutex> lock(first_use);
    return TextCell(slice).get();
}

bw_share *new_share(std::shared_ptr<const void> strong, bool is_empty) {
    if (is_empty) return nullptr;
    Share *share = new Share();
    share->others = count_others;
    share->let_go = let_go;
    share->release = release;
    share->weak = strong;
    share->strong = std::move(strong);
    return share;
}

} // namespace bw_support
