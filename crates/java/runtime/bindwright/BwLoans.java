package bw_module.bindwright;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the segments reachable that the library goes on writing to after a call. */
public final class BwLoans {
    private static final Map<Long, MemorySegment> LENT = new ConcurrentHashMap<>();
    private static final AtomicLong TOKENS = new AtomicLong();
    private static final long GIVE_BACK = upcall();

    private BwLoans() {}

    @SuppressWarnings("restricted")
    private static long upcall() {
        FunctionDescriptor shape = FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG);
        try {
            MethodHandle giveBack =
                MethodHandles.lookup().findStatic(BwLoans.class, "giveBack", shape.toMethodType());
            return Linker.nativeLinker().upcallStub(giveBack, shape, Arena.global()).address();
        } catch (ReflectiveOperationException cause) {
            throw new AssertionError(cause);
        }
    }

    private static void giveBack(long token) {
        LENT.remove(token);
    }

    /** A handle, which the call frees. The segment's size is left in the frame. */
    public static long lend(BwFrame frame, MemorySegment segment, String subject) {
        if (segment == null || segment.equals(MemorySegment.NULL)) return frame.size = 0;
        if (!segment.isNative() || segment.isReadOnly() || !segment.scope().isAlive()) {
            throw new IllegalArgumentException(
                subject + " must be native, writable and alive, since the library keeps it");
        }
        long token = TOKENS.incrementAndGet();
        LENT.put(token, segment);
        frame.size = segment.byteSize();
        return BwLibrary.call(BwLibrary.LEND, segment.address(), token, GIVE_BACK, 0);
    }
}
