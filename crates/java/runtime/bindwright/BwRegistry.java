package bw_module.bindwright;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;

/**
 * Tells the library which wrappers have been collected. A `Cleaner` would do, but takes a lock for
 * each, where a handle's slot is its own.
 */
final class BwRegistry {
    private static final int PAGE_BITS = 14, PAGE_SIZE = 1 << PAGE_BITS;
    private static final Watch[][] PAGES = new Watch[1 << (Integer.SIZE - 2 - PAGE_BITS)][];
    private static final ReferenceQueue<BwHolder> COLLECTED = new ReferenceQueue<>();

    private static final class Watch extends PhantomReference<BwHolder> {
        /** 0 once the wrapper has been closed. */
        long handle;

        Watch(BwHolder holder, long handle) {
            super(holder, COLLECTED);
            this.handle = handle;
        }
    }

    /** Is collected by the next collection, so that the library can then look at its shares. */
    private static volatile Watch sentinel;

    private static final class Reporter implements Runnable {
        @Override
        public void run() {
            while (true) {
                try {
                    report((Watch) COLLECTED.remove());
                } catch (InterruptedException ignored) {
                    // Objects would leak if this thread ended.
                }
            }
        }
    }

    static {
        Thread reporter = new Thread(null, new Reporter(), "bw_module collector", 0, false);
        reporter.setDaemon(true);
        reporter.setContextClassLoader(null);
        reporter.start();
    }

    private BwRegistry() {}

    static void add(BwHolder holder, long handle) {
        int slot = (int) Bw.peek(handle + BwObjects.SLOT, 4);
        page(slot)[slot & (PAGE_SIZE - 1)] = new Watch(holder, handle);
        if ((Bw.peek(handle + BwObjects.FLAGS, 4) & BwObjects.CROWDED) != 0) collect();
        Bw.fence(holder);
    }

    /** Comes before the handle is freed, when another wrapper may get its slot. */
    static void remove(long handle) {
        int slot = (int) Bw.peek(handle + BwObjects.SLOT, 4);
        Watch[] page = page(slot);
        page[slot & (PAGE_SIZE - 1)].handle = 0;
        page[slot & (PAGE_SIZE - 1)] = null;
    }

    private static Watch[] page(int slot) {
        Watch[] page = PAGES[slot >>> PAGE_BITS];
        return page != null ? page : newPage(slot >>> PAGE_BITS);
    }

    private static synchronized Watch[] newPage(int index) {
        if (PAGES[index] == null) PAGES[index] = new Watch[PAGE_SIZE];
        return PAGES[index];
    }

    static void reviewAfterCollections() {
        sentinel = new Watch(new BwHolder(0), 0);
    }

    private static void report(Watch watch) {
        if (watch == sentinel) {
            reviewAfterCollections();
            BwLibrary.call(BwLibrary.REVIEW, 0);
        }
        long handle = watch.handle;
        if (handle == 0) return;
        remove(handle);
        BwLibrary.call(BwLibrary.DISCARD, handle);
    }

    static void collect() {
        System.gc();
        Runtime runtime = Runtime.getRuntime();
        BwLibrary.call(BwLibrary.SETTLE, runtime.totalMemory() - runtime.freeMemory());
    }
}
