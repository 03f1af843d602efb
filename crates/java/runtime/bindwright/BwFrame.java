package bw_module.bindwright;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A thread's native memory for one call: where it gets an error, and room for its arguments. */
public final class BwFrame implements AutoCloseable {
    /** A program may have a million virtual threads. */
    private static final int SIZE = 4096, SIZE_IF_VIRTUAL = 512, ALIGNMENT = 16;

    private static final ThreadLocal<BwFrame> OWN = new ThreadLocal<>();
    /** By the thread's id, which is quicker than the above. */
    private static final BwFrame[] RECENT = new BwFrame[256];

    private final long thread = Thread.currentThread().threadId();
    private final MemorySegment memory = Arena.ofAuto().allocate(
        Thread.currentThread().isVirtual() ? SIZE_IF_VIRTUAL : SIZE, ALIGNMENT);

    /** The address of the call's error, which is null except just after a failure. */
    public final long error = memory.address();
    /** The size of the argument that was last prepared. */
    public long size;

    private final long end = error + memory.byteSize();
    private long top;
    private Arena overflow;
    private BwFrame inner;

    private BwFrame() {}

    /** For a call that needs no room. */
    public static BwFrame current() {
        long thread = Thread.currentThread().threadId();
        BwFrame frame = RECENT[(int) thread & 255];
        return frame != null && frame.thread == thread ? frame : find();
    }

    private static BwFrame find() {
        BwFrame frame = OWN.get();
        if (frame == null) OWN.set(frame = new BwFrame());
        return RECENT[(int) frame.thread & 255] = frame;
    }

    /** For a call that does, and closes it afterwards. */
    public static BwFrame open() {
        BwFrame frame = current();
        if (frame.top != 0) frame = frame.innermost();
        frame.top = frame.error + ALIGNMENT;
        return frame;
    }

    private BwFrame innermost() {
        if (inner == null) inner = new BwFrame();
        return inner.top == 0 ? inner : inner.innermost();
    }

    public long take(long bytes) {
        long start = top, next = (start + bytes + ALIGNMENT) & -ALIGNMENT;
        if (next > end) return spill(bytes);
        top = next;
        return start;
    }

    private long spill(long bytes) {
        if (overflow == null) overflow = Arena.ofConfined();
        return overflow.allocate(bytes + ALIGNMENT, ALIGNMENT).address();
    }

    /** Throws if the call has failed. `label` has its name and its parameters', between spaces. */
    public void check(String label) {
        if (Bw.peek(error, 8) != 0) throw BwErrors.take(error, label);
    }

    @Override
    public void close() {
        top = 0;
        if (overflow != null || Bw.peek(error, 8) != 0) tidy();
    }

    private void tidy() {
        if (overflow != null) overflow.close();
        overflow = null;
        // Something else was thrown before the check.
        if (Bw.peek(error, 8) != 0) BwErrors.discard(error);
    }
}
