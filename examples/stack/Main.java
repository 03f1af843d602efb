import java.util.List;
import stack.stack;

/** Uses a C struct and its functions as a class. */
public class Main {
    public static void main(String[] arguments) {
        // Freed some time after it has become unreachable.
        var squares = new stack();
        for (int n = 1; n <= 10; n++) squares.push(n * n);
        System.out.println(List.of(squares.pop(), squares.pop(), squares.pop()));

        // Freed at the end of the block, by `close()`.
        try (var scratch = new stack()) {
            scratch.push(42);
            System.out.println(scratch.pop());
        }
    }
}
