package bw_module.bindwright;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * What each thread has for its calls: the address of an error, and a frame.
 *
 * <p>A `ThreadLocal` would add a tenth to a call. So a thread's id picks a seat, which it holds
 * until it ends, and only a thread whose seat is taken has things of its own.
 */
public final class BwThreads {
    private static final int SEATS = 256, CACHE_LINE = 64;

    private static final long ERRORS =
        Arena.global().allocate(SEATS * CACHE_LINE, CACHE_LINE).address();
    private static final long[] IDS = new long[SEATS];
    private static final AtomicReferenceArray<WeakReference<Thread>> THREADS =
        new AtomicReferenceArray<>(SEATS);
    private static final BwFrame[] FRAMES = new BwFrame[SEATS];

    private record Own(MemorySegment error, BwFrame frame) {}

    private static final ThreadLocal<Own> OWN = new ThreadLocal<>();

    private BwThreads() {}

    /** It holds null, except just after a call has failed. */
    public static long error() {
        long id = Thread.currentThread().threadId();
        int seat = (int) id & (SEATS - 1);
        return IDS[seat] == id ? ERRORS + seat * CACHE_LINE : find().error;
    }

    static BwFrame frame() {
        long id = Thread.currentThread().threadId();
        int seat = (int) id & (SEATS - 1);
        return IDS[seat] == id ? FRAMES[seat] : find();
    }

    private static BwFrame find() {
        Thread thread = Thread.currentThread();
        int seat = (int) thread.threadId() & (SEATS - 1);
        WeakReference<Thread> before = THREADS.get(seat);
        Thread holder = before == null ? null : before.get();
        if ((holder == null || !holder.isAlive())
            && THREADS.compareAndSet(seat, before, new WeakReference<>(thread))) {
            if (FRAMES[seat] == null) FRAMES[seat] = new BwFrame(ERRORS + seat * CACHE_LINE);
            IDS[seat] = thread.threadId();
            return FRAMES[seat];
        }
        if (OWN.get() == null) {
            MemorySegment error = Arena.ofAuto().allocate(8, 8);
            OWN.set(new Own(error, new BwFrame(error.address())));
        }
        return OWN.get().frame;
    }
}
