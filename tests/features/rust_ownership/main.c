#include <assert.h>

#include "rust_ownership.h"

int main(void) {
    rust_ownership_error *error = NULL;
    rust_ownership_Jar *jar = rust_ownership_Jar_new(2, &error);
    jar = rust_ownership_Jar_doubled(jar, &error);
    assert(rust_ownership_Jar_size(jar, &error) == 4);
    assert(rust_ownership_alive(&error) == 1 && !error);

    /* It is dropped once, although the call is refused. */
    rust_ownership_smash(jar, jar, &error);
    assert(strstr(error->message, "overlap"));
    rust_ownership_error_free(error);
    error = NULL;
    assert(rust_ownership_alive(&error) == 0);
    return 0;
}
