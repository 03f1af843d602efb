package bw_module.bindwright;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the native library that the jar carries, and reaches its table of entry points. */
@SuppressWarnings("restricted")
public final class BwLibrary {
    /** What the table starts with. `bw_glue.h` and `bw_glue_peers.h` describe each. */
    static final int CLOSE = 0, DISCARD = 1, SETTLE = 2, CLOSED = 3, REACH = 4, CONVERT = 5,
                     IDENTIFY = 6, TAKE_ERROR = 7, RELEASE = 8, ALLOCATE = 9, PART = 10, LEND = 11,
                     MEASURE = 12, DROP = 13, EXPOSE = 14, FROM_ADDRESS = 15, ENLIST = 16,
                     SHUT = 17, OPEN_TABLE = 18, FIND_SLOT = 19, CLOSE_TABLE = 20, START_PEER = 21,
                     OWN_CALLABLE = 22, FIND_CALLABLE = 23, RECEIVE = 24, EXPIRE = 25, SPREAD = 26,
                     REPLY = 27, STORE_TEXT = 28, HAND_BACK = 29, FAIL = 30, REVIEW = 31,
                     FIND_JVM = 32, LACKS_SEATS = 33;

    private static final String FILE = "libBW_LIBRARY.so";

    /** C lets a function ignore the registers of further arguments, so one link serves them all. */
    private static final MethodHandle SERVICE = link(FunctionDescriptor.of(
        JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static final long TABLE = open();

    private BwLibrary() {}

    /** A handle that takes the function first, and so serves every one of this shape. */
    static MethodHandle link(FunctionDescriptor shape) {
        return Linker.nativeLinker().downcallHandle(shape);
    }

    private static long open() {
        MemorySegment open = load().find("BW_OPEN").orElse(null);
        long table = open == null ? 0 : call(open, BwTypes.DIGEST, 0, 0, 0, 0, 0);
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

    private static long call(
        MemorySegment function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) SERVICE.invokeExact(function, a, b, c, d, e, f);
        } catch (Throwable cause) {
            throw unchecked(cause);
        }
    }

    static long call(int service, long a, long b, long c, long d, long e, long f) {
        return call(entry(service), a, b, c, d, e, f);
    }

    static long call(int service, long a, long b, long c, long d) {
        return call(entry(service), a, b, c, d, 0, 0);
    }

    static long call(int service, long a) {
        return call(entry(service), a, 0, 0, 0, 0, 0);
    }

    /** A size or an offset. */
    public static int measure(int number) {
        return Math.toIntExact(call(MEASURE, number));
    }

    /**
     * The address of a C function that calls a static method, which must throw nothing. It is 0 if
     * there is none.
     */
    static long upcall(Class<?> owner, String name) {
        try {
            MethodHandles.Lookup lookup =
                MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name)) return upcall(lookup.unreflect(method));
            }
            return 0;
        } catch (IllegalAccessException cause) {
            throw new AssertionError(cause);
        }
    }

    private static long upcall(MethodHandle target) {
        MethodType type = target.type();
        MemoryLayout[] params = new MemoryLayout[type.parameterCount()];
        for (int i = 0; i < params.length; i++) params[i] = layout(type.parameterType(i));
        FunctionDescriptor shape =
            type.returnType() == void.class ? FunctionDescriptor.ofVoid(params)
                                            : FunctionDescriptor.of(
                                                  layout(type.returnType()), params);
        return Linker.nativeLinker().upcallStub(target, shape, Arena.global()).address();
    }

    private static MemoryLayout layout(Class<?> word) {
        return word == float.class ? JAVA_FLOAT : word == double.class ? JAVA_DOUBLE : JAVA_LONG;
    }

    /** Throws anything, as an override may have. Its result is for the caller's `throw`. */
    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException unchecked(Throwable cause) throws T {
        throw (T) cause;
    }
}
