package bw_module.bindwright;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A thread's native memory for the arguments and results of one call. */
public final class BwFrame implements AutoCloseable {
    /** It starts small, since a program may have a million virtual threads. */
    private static final int FIRST_SIZE = 512, LARGEST = 64 << 10, ALIGNMENT = 16;

    /** The thread's. */
    public final long error;
    /** The size of the argument that was last prepared. */
    public long size;

    private MemorySegment memory;
    private long start, end;
    /** 0 while it is closed. */
    private long top;
    private Arena overflow;
    private BwFrame inner;

    BwFrame(long error) {
        this.error = error;
        allocate(FIRST_SIZE);
    }

    private void allocate(long bytes) {
        memory = Arena.ofAuto().allocate(bytes, ALIGNMENT);
        start = memory.address();
        end = start + bytes;
    }

    public static BwFrame open() {
        BwFrame frame = BwThreads.frame();
        if (frame.top != 0) frame = frame.innermost();
        frame.top = frame.start;
        return frame;
    }

    private BwFrame innermost() {
        if (inner == null) inner = new BwFrame(error);
        return inner.top == 0 ? inner : inner.innermost();
    }

    /** Even nothing has an address of its own. */
    public long take(long bytes) {
        long taken = top, next = (taken + bytes + ALIGNMENT) & -ALIGNMENT;
        if (next > end) return spill(bytes);
        top = next;
        return taken;
    }

    private long spill(long bytes) {
        if (overflow == null) overflow = Arena.ofConfined();
        return overflow.allocate(bytes + ALIGNMENT, ALIGNMENT).address();
    }

    @Override
    public void close() {
        top = 0;
        if (overflow != null || Bw.peek(error, 8) != 0) tidy();
    }

    private void tidy() {
        if (overflow != null) {
            overflow.close();
            overflow = null;
            if (memory.byteSize() < LARGEST) allocate(2 * memory.byteSize());
        }
        // Something else was thrown before the check.
        if (Bw.peek(error, 8) != 0) BwErrors.discard(error);
    }
}
