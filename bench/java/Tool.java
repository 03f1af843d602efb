package bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * The kinds of call. JMH consumes each result, and reads a volatile flag between calls, so that no
 * read of a field is hoisted out of its loop.
 */
@State(Scope.Thread)
public abstract class Tool {
    static final int NOTICES = 100;

    abstract int scalars();
    abstract int overload();
    abstract void method();
    abstract int getter();
    abstract Object create();
    abstract Object struct();
    abstract String string();
    abstract void fail();

    /**
     * As `create`, `struct` and `override`, but reading the result, which is no part of what is
     * timed.
     */
    abstract int created();
    abstract float[] scaled();
    abstract int driven();

    @Benchmark
    public String error() {
        try {
            fail();
            return null;
        } catch (RuntimeException error) {
            return error.getMessage();
        }
    }
}
