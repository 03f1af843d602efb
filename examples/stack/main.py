"""Uses a C struct and its functions as a class."""

import stack

# Freed when the last reference goes.
squares = stack.stack()
for n in range(1, 11):
    squares.push(n * n)
print([squares.pop() for _ in range(3)])

# Freed at the end of the block, as by `close()`.
with stack.stack() as scratch:
    scratch.push(42)
    print(scratch.pop())
