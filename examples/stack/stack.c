#include "stack.h"

#include <stdlib.h>

/* The library's private record of a stack, which it finds by the stack's address. A copy of the
   struct is therefore not a stack. */
struct record {
    struct stack stack;
    size_t capacity;
    struct record *next;
};

static struct record *records;

static struct record **find(const struct stack *stack) {
    struct record **link = &records;
    while (*link && &(*link)->stack != stack) link = &(*link)->next;
    if (!*link) abort();
    return link;
}

struct stack *new_stack() {
    struct record *record = calloc(1, sizeof *record);
    if (!record) return NULL;
    record->next = records;
    records = record;
    return &record->stack;
}

void delete_stack(struct stack *this) {
    struct record **link = find(this), *record = *link;
    *link = record->next;
    free(this->items);
    free(record);
}

void push(struct stack *this, int value) {
    struct record *record = *find(this);
    if (this->size == record->capacity) {
        record->capacity = record->capacity ? 2 * record->capacity : 4;
        this->items = realloc(this->items, record->capacity * sizeof *this->items);
        if (!this->items) abort();
    }
    this->items[this->size++] = value;
}

int pop(struct stack *this) { return this->size ? this->items[--this->size] : 0; }
