#include "c_handles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct db {
    char name[16];
    int rows;
};
struct db_cursor {
    db *database;
};

static char freed[64];

static void note(const char *letter) {
    if (strlen(freed) + 1 < sizeof freed) strcat(freed, letter);
}

const char *db_freed(void) {
    static char last[sizeof freed];
    strcpy(last, freed);
    freed[0] = '\0';
    return last;
}

db *db_new(const char *name) {
    db *database = *name ? calloc(1, sizeof *database) : NULL;
    if (database) snprintf(database->name, sizeof database->name, "%s", name);
    return database;
}

void db_free(db *database) {
    note("d");
    free(database);
}

const char *db_name(const db *database) { return database->name; }

const unsigned char *db_data(const db *database) { return (const unsigned char *)database->name; }

int db_size(const db *database) { return (int)strlen(database->name) + 1; }

int db_open(const char *name, db **out) { return (*out = db_new(name)) ? 0 : -1; }

db_cursor *db_cursor_open(db *database) {
    db_cursor *cursor = malloc(sizeof *cursor);
    cursor->database = database;
    return cursor;
}

void db_cursor_close(db_cursor *cursor) {
    note("c");
    cursor->database->rows = 0;
    free(cursor);
}

int db_cursor_next(db_cursor *cursor) { return ++cursor->database->rows; }
