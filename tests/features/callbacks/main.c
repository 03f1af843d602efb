#include <assert.h>
#include <callbacks.h>

/* C has no callables to give, but can leave each one out. */
int main(void) {
    callbacks_error *error = NULL;
    assert(!callbacks_is_given(NULL, &error));
    assert(callbacks_apply(NULL, 4, &error) == 4);
    callbacks_Button *button = callbacks_Button_new(&error);
    callbacks_Button_set_handler(button, NULL, &error);
    assert(callbacks_Button_click(button, 1, &error) == 0 && !error);
    callbacks_Button_free(button);
}
