/* Walks the stack as a throw would, and reads each frame's tables without acting on them.

   A throw goes wrong in three ways. It ends the process at a frame with no unwind information, and
   at a call that a `noexcept` function's table leaves out. And it silently skips the destructors of
   code that was compiled without exceptions, which shows in a library that has no use for C++'s
   personality routine. */
#define _GNU_SOURCE
#include "bw_unwind.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <unwind.h>

/* Of DWARF's pointer encodings, those that GCC and Clang use in a function's table. */
enum { OMITTED = 0xff, ULEB128 = 0x01, UDATA4 = 0x03 };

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

/* Whether a function's table of call sites has the call at this offset. */
static bool has_call_site(const uint8_t *table, uintptr_t offset) {
    if (*table++ != OMITTED) return false;
    if (*table++ != OMITTED) read_number(&table, ULEB128);
    uint8_t encoding = *table++;
    if (encoding != ULEB128 && encoding != UDATA4) return false;
    uintptr_t size = read_number(&table, ULEB128);
    for (const uint8_t *end = table + size; table < end;) {
        uintptr_t start = read_number(&table, encoding), length = read_number(&table, encoding);
        if (offset - start < length) return true;
        read_number(&table, encoding);
        read_number(&table, ULEB128);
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
    bool passes = table ? has_call_site(table, call - _Unwind_GetRegionStart(frame))
                        : was_built_with_exceptions((void *)call);
    return passes ? _URC_NO_REASON : _URC_NORMAL_STOP;
}

bool bw_can_unwind(const void *limit) {
    walk own = {(uintptr_t)limit, false};
    _Unwind_Backtrace(step, &own);
    return own.has_arrived;
}
