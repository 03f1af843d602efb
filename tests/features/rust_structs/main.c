#include <assert.h>

#include "rust_structs.h"

int main(void) {
    rust_structs_error *error = NULL;
    rust_structs_Point *point = rust_structs_Point_new(3, 4, &error);
    assert(rust_structs_Point_length(point, &error) == 5);
    assert(rust_structs_Point_DIMENSIONS == 2);

    rust_structs_Label *label = rust_structs_Label_new(rust_structs_str_of("pier"), point, 1, &error);
    rust_structs_Label *copy = rust_structs_Label_copy(label, &error);
    rust_structs_Point_set_x(rust_structs_Label_get_at(label, &error), 9, &error);
    assert(rust_structs_Point_get_x(rust_structs_Label_get_at(label, &error), &error) == 9);
    assert(rust_structs_Point_get_x(rust_structs_Label_get_at(copy, &error), &error) == 3);

    /* The library's own `free` gives way to the destructor. */
    rust_structs_Valve *valve = rust_structs_Valve_new(&error);
    assert(rust_structs_Valve_free_(valve, &error));
    assert(!error);

    rust_structs_Point_length(NULL, &error);
    assert(error->kind == BW_ERROR_INVALID_ARGUMENT);

    rust_structs_error_free(error);
    rust_structs_Valve_free(valve);
    rust_structs_Label_free(copy);
    rust_structs_Label_free(label);
    rust_structs_Point_free(point);
    return 0;
}
