#include <assert.h>

#include "rust_errors.h"

int main(void) {
    rust_errors_error *error = NULL, *other = NULL;
    assert(!rust_errors_Port_new(rust_errors_str_of("8x"), &error));
    assert(!strcmp(error->message, "bad digit at 1"));
    assert(!rust_errors_ParseError_Empty_from_error(error));
    assert(rust_errors_ParseError_is_syntax(rust_errors_ParseError_from_error(error), &other));
    const rust_errors_ParseError_BadDigit *bad = rust_errors_ParseError_BadDigit_from_error(error);
    assert(rust_errors_ParseError_BadDigit_get_position(bad, &other) == 1);
    rust_errors_error_free(error);

    rust_errors_divide(1, 0, &other);
    assert(other->kind == BW_ERROR_PANIC && strstr(other->message, "divide by zero"));
    rust_errors_error_free(other);
    return 0;
}
