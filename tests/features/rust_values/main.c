#include <assert.h>

#include "rust_values.h"

int main(void) {
    rust_values_error *error = NULL;
    assert(rust_values_LIMIT == UINT64_MAX && rust_values_FLOOR == INT64_MIN);
    assert(rust_values_RATIO == 0.25 && rust_values_HUGE > 1e308);

    const int32_t values[] = {1, 2, 3};
    assert(rust_values_sum(values, 3, &error) == 6);
    assert(rust_values_sum(NULL, 0, &error) == 0);

    rust_values_string text;
    rust_values_shout(rust_values_str_of("quiet"), &text, &error);
    rust_values_exclaim(&text, &error);
    assert(text.size == 6 && !memcmp(rust_values_string_data(&text), "QUIET!", 6));
    rust_values_string_free(&text);
    assert(!error);

    rust_values_shout(rust_values_str_of("\xff"), &text, &error);
    assert(strstr(error->message, "utf-8"));
    rust_values_string_free(&text);
    rust_values_error_free(error);
    return 0;
}
