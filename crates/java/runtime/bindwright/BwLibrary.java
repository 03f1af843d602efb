package bw_module.bindwright;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the native library that the jar carries, and reaches its table of entry points. */
@SuppressWarnings("restricted")
public final class BwLibrary {
    /** What the table starts with. `bw_glue.h` describes each. */
    static final int CLOSE = 0, DISCARD = 1, SETTLE = 2, CLOSED = 3, REACH = 4, CONVERT = 5,
                     IDENTIFY = 6, TAKE_ERROR = 7, RELEASE = 8, ALLOCATE = 9, PART = 10, LEND = 11,
                     MEASURE = 12;

    private static final String FILE = "libBW_LIBRARY.so";

    /** C lets a function ignore the registers of further arguments, so one link serves them all. */
    private static final MethodHandle SERVICE =
        link(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static final long TABLE = open();

    private BwLibrary() {}

    /** A handle that takes the function first, and so serves every one of this shape. */
    static MethodHandle link(FunctionDescriptor shape) {
        return Linker.nativeLinker().downcallHandle(shape);
    }

    private static long open() {
        MemorySegment open = load().find("BW_OPEN").orElse(null);
        long table = open == null ? 0 : call(open, BwTypes.DIGEST, 0, 0, 0);
        if (table != 0) return table;
        throw new UnsatisfiedLinkError(FILE + " is from another build than the classes beside it");
    }

    private static SymbolLookup load() {
        try (InputStream packed = BwLibrary.class.getResourceAsStream(FILE)) {
            if (packed == null) throw new UnsatisfiedLinkError("the jar lacks " + FILE);
            Path copy = Files.createTempFile(null, "-" + FILE);
            try {
                try (OutputStream unpacked = Files.newOutputStream(copy)) {
                    packed.transferTo(unpacked);
                }
                // Unlike a lookup, this says why a library can't be loaded.
                System.load(copy.toAbsolutePath().toString());
                return SymbolLookup.libraryLookup(copy, Arena.global());
            } finally {
                Files.delete(copy);
            }
        } catch (IOException cause) {
            String problem = "can't unpack " + FILE + " into java.io.tmpdir: " + cause;
            throw new UnsatisfiedLinkError(problem);
        }
    }

    static MemorySegment entry(int number) {
        return MemorySegment.ofAddress(Bw.peek(TABLE + 8L * number, 8));
    }

    private static long call(MemorySegment function, long a, long b, long c, long d) {
        try {
            return (long) SERVICE.invokeExact(function, a, b, c, d);
        } catch (Throwable cause) {
            throw unchecked(cause);
        }
    }

    static long call(int service, long a, long b, long c, long d) {
        return call(entry(service), a, b, c, d);
    }

    static long call(int service, long a) {
        return call(entry(service), a, 0, 0, 0);
    }

    /** A size or an offset. */
    public static int measure(int number) {
        return Math.toIntExact(call(MEASURE, number));
    }

    /** A downcall throws nothing that is checked. */
    static RuntimeException unchecked(Throwable cause) {
        if (cause instanceof Error error) throw error;
        return (RuntimeException) cause;
    }
}
