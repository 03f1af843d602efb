/* Walks the stack as a throw would, and reads each frame's tables without acting on them.

   A throw goes wrong in three ways. It ends the process at a frame with no unwind information, and
   at a call that a `noexcept` function's table leaves out. And it silently skips the destructors of
   code that was compiled without exceptions, which shows in a library that has no use for C++'s
   personality routine.

   Clang has a `noexcept` function catch everything and then end the process, which its table can't
   tell from a `catch (...)`. The library's compiler is taken to be this file's. */
#define _GNU_SOURCE
#include "bw_unwind.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <unwind.h>

/* Of DWARF's pointer encodings, those that GCC and Clang use in a function's table. */
enum { OMITTED = 0xff, ULEB128 = 0x01, UDATA4 = 0x03, WIDTH_BITS = 0x07 };

#ifdef __clang__
enum { IS_CLANG = true };
#else
enum { IS_CLANG = false };
#endif

static uintptr_t read_number(const uint8_t **at, uint8_t encoding) {
    uintptr_t value = 0;
    if (encoding == UDATA4) {
        uint32_t word;
        memcpy(&word, *at, sizeof word);
        *at += sizeof word;
        return word;
    }
    for (unsigned shift = 0;; shift += 7) {
        value |= (uintptr_t)(**at & 0x7f) << shift;
        if (!(*(*at)++ & 0x80)) return value;
    }
}

static intptr_t read_signed(const uint8_t **at) {
    const uint8_t *start = *at;
    uintptr_t value = read_number(at, ULEB128), sign = (uintptr_t)1 << (7 * (*at - start) - 1);
    return (intptr_t)((value ^ sign) - sign);
}

/* Whether the first handler of a chain of actions has no type. Types go backwards from `types`. */
static bool catches_all(const uint8_t *action, const uint8_t *types, uint8_t encoding) {
    static const uint8_t null[sizeof(void *)];
    size_t size = (encoding & WIDTH_BITS) == UDATA4 ? sizeof(uint32_t) : sizeof(void *);
    for (;;) {
        intptr_t handler = read_signed(&action);
        if (handler) return handler < 0 || !memcmp(types - (size_t)handler * size, null, size);
        const uint8_t *link = action;
        intptr_t distance = read_signed(&action);
        if (!distance) return false;
        action = link + distance;
    }
}

/* Whether a function's table lets an exception out of the call at this offset. */
static bool may_throw_at(const uint8_t *table, uintptr_t offset) {
    if (*table++ != OMITTED) return false;
    uint8_t type_encoding = *table++;
    uintptr_t distance = type_encoding == OMITTED ? 0 : read_number(&table, ULEB128);
    const uint8_t *types = table + distance;
    uint8_t encoding = *table++;
    if (encoding != ULEB128 && encoding != UDATA4) return false;
    uintptr_t size = read_number(&table, ULEB128);
    for (const uint8_t *actions = table + size; table < actions;) {
        uintptr_t start = read_number(&table, encoding), length = read_number(&table, encoding);
        read_number(&table, encoding);
        uintptr_t action = read_number(&table, ULEB128);
        if (offset - start >= length) continue;
        return !IS_CLANG || !action || !catches_all(actions + action - 1, types, type_encoding);
    }
    return false;
}

static bool was_built_with_exceptions(void *code) {
    static const char personality[] = "__gxx_personality_v0";
    Dl_info found, own;
    struct link_map *library;
    if (!dladdr1(code, &found, (void **)&library, RTLD_DL_LINKMAP)) return false;
    if (dladdr(personality, &own) && own.dli_fbase == found.dli_fbase) return true;
    const char *names = NULL;
    size_t size = 0;
    for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB) names = (const char *)entry->d_un.d_ptr;
        if (entry->d_tag == DT_STRSZ) size = entry->d_un.d_val;
    }
    /* Some loaders leave the entry relative. */
    if ((uintptr_t)names < library->l_addr) names += library->l_addr;
    return memmem(names, size, personality, sizeof personality) != NULL;
}

typedef struct walk {
    uintptr_t limit;
    bool has_arrived;
} walk;

static _Unwind_Reason_Code step(struct _Unwind_Context *frame, void *data) {
    walk *own = data;
    own->has_arrived = _Unwind_GetCFA(frame) > own->limit;
    if (own->has_arrived) return _URC_NORMAL_STOP;
    uintptr_t call = _Unwind_GetIP(frame) - 1;
    const uint8_t *table = (const uint8_t *)_Unwind_GetLanguageSpecificData(frame);
    bool passes = table ? may_throw_at(table, call - _Unwind_GetRegionStart(frame))
                        : was_built_with_exceptions((void *)call);
    return passes ? _URC_NO_REASON : _URC_NORMAL_STOP;
}

bool bw_can_unwind(const void *limit) {
    walk own = {(uintptr_t)limit, false};
    _Unwind_Backtrace(step, &own);
    return own.has_arrived;
}
