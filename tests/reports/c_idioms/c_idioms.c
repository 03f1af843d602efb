/* Only the symbols matter, since nothing calls them. */
void lib_read(void) {}
void lib_intern(void) {}
void lib_list_free_all(void) {}
void lib_set_title(void) {}
void streamGetName(void) {}
