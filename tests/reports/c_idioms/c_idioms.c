/* Only the symbols matter, since nothing calls them. */
void lib_read(void) {}
void lib_intern(void) {}
void lib_list_free_all(void) {}
void lib_set_title(void) {}
void streamGetName(void) {}
void lib_point_add(void) {}
void lib_set_color(void) {}
void lib_send(void) {}
void lib_repeat(void) {}
