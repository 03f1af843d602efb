package bw_module.bindwright;

import java.lang.ref.WeakReference;

/** The objects that the library calls, by the indices of their peers. */
public final class BwPeers {
    /** The fields of a `bw_peer`. */
    private static final int CONTEXT = 8, INDEX = 16;
    private static final int INDEX_BITS = 22, PAGE_BITS = 10, PAGE_SIZE = 1 << PAGE_BITS;

    private static final Seat[][] PAGES = new Seat[1 << (INDEX_BITS - PAGE_BITS)][];

    private static final class Seat extends WeakReference<Object> {
        /** The same object, while the library needs it. */
        volatile Object grip;

        Seat(Object object) {
            super(object);
        }
    }

    static {
        BwLibrary.call(BwLibrary.ENLIST, BwLibrary.upcall(BwPeers.class, "grip"),
            BwLibrary.upcall(BwPeers.class, "report"), BwTokens.GIVE_BACK, 0);
        BwLibrary.call(BwLibrary.FIND_JVM, 0);
        BwRegistry.reviewAfterCollections();
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(BwPeers::shut, "bw_module shutdown"));
        } catch (IllegalStateException isEnding) {
            shut();
        }
    }

    private BwPeers() {}

    private static void shut() {
        BwLibrary.call(BwLibrary.SHUT, 0);
    }

    private static Seat seat(long index) {
        return PAGES[(int) index >>> PAGE_BITS][(int) index & (PAGE_SIZE - 1)];
    }

    /** Null if it has been collected. */
    static Object at(long index) {
        return seat(index).get();
    }

    /** The object that a handle says should stand for it. */
    static Object behind(long handle) {
        return at(Bw.peek(handle + BwObjects.PEER, 4) - 1);
    }

    private static void grip(long index, long isGripped) {
        seat(index).grip = isGripped != 0 ? at(index) : null;
    }

    private static void report(long token) {
        Thread thread = Thread.currentThread();
        try {
            Throwable unraised = (Throwable) BwTokens.get(token);
            thread.getUncaughtExceptionHandler().uncaughtException(thread, unraised);
        } catch (Throwable ignored) {
            // The JVM too ignores what a handler throws.
        }
    }

    private static synchronized long start(Object object, long table, boolean isGripped) {
        long peer = BwLibrary.call(BwLibrary.START_PEER, table);
        int index = (int) Bw.peek(peer + INDEX, 4);
        if (PAGES[index >>> PAGE_BITS] == null) PAGES[index >>> PAGE_BITS] = new Seat[PAGE_SIZE];
        PAGES[index >>> PAGE_BITS][index & (PAGE_SIZE - 1)] = new Seat(object);
        Bw.poke(peer + CONTEXT, 8, index);
        if (isGripped) grip(index, 1);
        return peer;
    }

    /** Throws unless an object's class overrides all that it must, and nothing that it can't. */
    public static boolean vet(BwHolder object) {
        return BwTables.OF.get(object.getClass()) != 0;
    }

    /** A new peer for an object of a subclass, which a constructor's glue takes. */
    public static long heir(BwHolder object) {
        return start(object, BwTables.OF.get(object.getClass()), false);
    }

    /** A handle, which the call frees. One object is always the same function pointer. */
    public static <T> long callable(T callable, Class<T> shape, int type, boolean isPointer) {
        if (callable == null) return 0;
        long key = isPointer ? System.identityHashCode(callable) | 1L << Integer.SIZE : 0;
        for (int skipped = 0; isPointer; skipped++) {
            long known = BwLibrary.call(BwLibrary.FIND_CALLABLE, key, type, skipped, 0);
            if (known == 0) break;
            if (behind(known) == callable) return known;
            BwLibrary.call(BwLibrary.DROP, known);
        }
        while (isPointer && BwLibrary.call(BwLibrary.LACKS_SEATS, 0) != 0) BwRegistry.collect();
        long peer = start(callable, BwTables.OF.get(shape), true);
        return BwLibrary.call(BwLibrary.OWN_CALLABLE, peer, key, type, 0);
    }
}
