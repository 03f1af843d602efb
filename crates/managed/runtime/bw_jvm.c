/* Attaches the library's threads to a JVM.

   The JVM would attach one by itself, but then detaches it as it ends, which blocks for good once
   `System.exit` has begun. A static destructor that joins such a thread would hang the process. */
#include <dlfcn.h>

#include "bw_glue_core.h"

/* JNI's invocation interface, whose header only a JDK has. */
typedef const struct invocation *java_vm;
struct invocation {
    void *reserved[3], *destroy, *attach;
    int32_t (*detach)(java_vm *);
    int32_t (*get_env)(java_vm *, void **env, int32_t version);
    int32_t (*attach_as_daemon)(java_vm *, void **env, void *arguments);
};

enum { JNI_VERSION_1_8 = 0x10008 };

static java_vm *vm;
static pthread_key_t attached;

static void detach(void *env) {
    (void)env;
    if (!bw_admit_stranger()) return;
    (*vm)->detach(vm);
    bw_dismiss_stranger();
}

void bw_greet_stranger(void) {
    void *env;
    if (!vm || (*vm)->get_env(vm, &env, JNI_VERSION_1_8) == 0) return;
    if ((*vm)->attach_as_daemon(vm, &env, NULL) == 0) pthread_setspecific(attached, env);
}

void BW_SERVICE(find_jvm)(void) {
    int32_t (*created)(java_vm **, int32_t, int32_t *), count;
    void *library = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    *(void **)&created = library ? dlsym(library, "JNI_GetCreatedJavaVMs") : NULL;
    if (created && !pthread_key_create(&attached, detach)) created(&vm, 1, &count);
}
