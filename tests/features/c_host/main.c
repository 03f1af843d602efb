#include <assert.h>

#include "c_host.h"

int main(void) {
    c_host_error *error = NULL;
    assert(c_host_kPens == 12 && sizeof(c_host_Diet) == 1);
    assert(c_host_twice_int(2, &error) == 4 && c_host_twice_double(0.25, &error) == 0.5);

    c_host_Lion *lion = c_host_Lion_new_void(&error);
    c_host_Weight weight = c_host_Lion_get_weight(lion);
    assert(weight == 190);

    c_host_string roar;
    c_host_Lion_roar_default_times(lion, &roar, &error);
    assert(roar.size == 2 && c_host_string_data(&roar)[0] == 'R');
    c_host_string_free(&roar);

    /* The second base has another address, so this needs the compiled cast. */
    c_host_Animal *animal = c_host_Lion_as_Animal(lion);
    assert((void *)animal != (void *)lion && c_host_Animal_as_Lion(animal) == lion);
    assert(c_host_Animal_diet(animal, &error) == c_host_Diet_Meat);

    c_host_Pen *pen = c_host_Pen_new(&error);
    c_host_Pen_admit(pen, animal, &error);
    assert(c_host_Pen_resident_void_const(pen, &error) == animal && !error);

    c_host_Pen_admit(pen, c_host_Lion_as_Animal(c_host_Lion_new_void(&error)), &error);
    assert(!strcmp(error->message, "the pen is full"));
    assert(c_host_FullError_get_over(c_host_FullError_from_error(error)) == 1);
    c_host_error_free(error);
    c_host_Pen_free(pen);
    return 0;
}
