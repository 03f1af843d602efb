/* Valid C that is not valid C++. */
#include <stdbool.h>
#include <string.h>

typedef enum { MODE_READ = 1, MODE_WRITE = 2 } mode;

typedef struct {
    int class, new;
} pair;

struct stat_line {
    const char *title;
    pair range;
    struct {
        bool verbose;
    } options;
};

static inline int stat_line(const struct stat_line *this) {
    return (int)strlen(this->title) + this->range.new + this->options.verbose;
}
static inline pair swapped(pair p) { return (pair){p.new, p.class}; }
static inline int mode_bits(mode m) { return m; }
inline int triple(int x) { return 3 * x; }
#define triple(x) (-1)

/* <stdlib.h> has one too. */
static inline double div(double a, double b) { return a / b; }
#define size 8

int print(const char *format, ...);

struct token {
    enum { TOKEN_NUMBER, TOKEN_WORD } kind;
};
