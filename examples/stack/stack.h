#ifndef STACK_H
#define STACK_H

#include <stddef.h>

/** A stack of integers that grows as needed. */
struct stack {
    int *items;
    size_t size;
};

/** Makes an empty stack, or returns NULL if there is no memory. */
struct stack *new_stack();

/** Frees a stack and its items. */
void delete_stack(struct stack *this);

/** Puts a value on top. */
void push(struct stack *this, int value);

/** Takes the top value off. An empty stack gives 0. */
int pop(struct stack *this);

#endif
