/* What real C libraries do, for the guesses that each leads to. */
#include <stddef.h>

typedef void LIBFILE;
typedef unsigned char libChar;
typedef struct lib_reader lib_reader;
typedef struct lib_info lib_info;
struct lib_list {
    struct lib_list *next;
    void (*release)(void *);
};
struct lib_point {
    int x, y;
};
struct __attribute__((packed)) lib_packet {
    char kind;
    int size;
    struct lib_point at;
};

int lib_read(LIBFILE *b, void *buf, int len);
const libChar *lib_intern(const libChar *word);
int lib_hash(const unsigned char *key);
int lib_run(int argc, char **argv);
void lib_list_free_all(struct lib_list *list);
void lib_set_title(const lib_reader *reader, lib_info *info, const char *title);
int streamGetName(lib_reader *reader, char *name, size_t size);
void lib_point_add(const struct lib_point *a, const struct lib_point *b, struct lib_point *sum);
void lib_set_color(const float rgba[4]);
int lib_send(const char *data, int n);
int lib_repeat(const char *word, int n);
