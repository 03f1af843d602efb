#include <assert.h>

#include "rust_enums.h"

static void refused(rust_enums_error **error, const char *message) {
    assert((*error)->kind == BW_ERROR_INVALID_ARGUMENT && !strcmp((*error)->message, message));
    rust_enums_error_free(*error);
    *error = NULL;
}

int main(void) {
    rust_enums_error *error = NULL;
    assert(sizeof(rust_enums_Tilt) == 2);
    assert(rust_enums_Tilt_degrees(rust_enums_Tilt_Left, &error) == -2);
    rust_enums_Tilt_degrees(7, &error);
    refused(&error, "7 is not a valid Tilt");

    rust_enums_Shape shape;
    rust_enums_Layer layer;
    rust_enums_caption(rust_enums_str_of("hi"), &shape, &error);
    rust_enums_show(&shape, &layer, &error);
    rust_enums_Shape_free(&shape);
    const rust_enums_Shape *shown = &layer.as.Shown._0;
    assert(layer.tag == rust_enums_Layer_Shown && shown->tag == rust_enums_Shape_Text);
    assert(shown->as.Text.text.size == 2 && shown->as.Text.tilt == rust_enums_Tilt_Far);
    assert(rust_enums_Point_get_y(shown->as.Text.at, &error) == 2);
    rust_enums_Layer_free(&layer);

    shape.tag = 3;
    rust_enums_show(&shape, &layer, &error);
    refused(&error, "3 is not a valid Shape");
    return 0;
}
