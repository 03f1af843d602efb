package bw_module.bindwright;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Numbers that stand for objects in the library, and keep them reachable until it gives them back.
 */
final class BwTokens {
    private static final Map<Long, Object> LENT = new ConcurrentHashMap<>();
    private static final AtomicLong LAST = new AtomicLong();

    /** The function that takes one back. */
    static final long GIVE_BACK = BwLibrary.upcall(BwTokens.class, "giveBack");

    private BwTokens() {}

    static long of(Object object) {
        long token = LAST.incrementAndGet();
        LENT.put(token, object);
        return token;
    }

    static Object get(long token) {
        return LENT.get(token);
    }

    private static void giveBack(long token) {
        LENT.remove(token);
    }
}
