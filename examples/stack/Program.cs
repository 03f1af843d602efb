// Uses a C struct and its functions as a class.

// Freed some time after the last reference goes.
var squares = new Stack.Stack();
for (int n = 1; n <= 10; n++) squares.Push(n * n);
Console.WriteLine($"[{squares.Pop()}, {squares.Pop()}, {squares.Pop()}]");

// Freed at the end of the block, as by `Dispose()`.
using (var scratch = new Stack.Stack()) {
    scratch.Push(42);
    Console.WriteLine(scratch.Pop());
}
