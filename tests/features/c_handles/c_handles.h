#ifndef C_HANDLES_H
#define C_HANDLES_H

typedef struct db db;
typedef struct db_cursor db_cursor;

db *db_new(const char *name);
void db_free(db *database);
const char *db_name(const db *database);
const unsigned char *db_data(const db *database);
int db_size(const db *database);
int db_open(const char *name, db **out);

db_cursor *db_cursor_open(db *database);
void db_cursor_close(db_cursor *cursor);
int db_cursor_next(db_cursor *cursor);

/* A letter for each handle that has been freed since the last call. */
const char *db_freed(void);

#endif
