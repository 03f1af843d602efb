package bw_module.bindwright;

import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;

/** Within an upcall: its object, its arguments, its result and its failure. */
public final class BwUpcalls {
    /** As `bw_loan`. */
    public enum Loan { LENT, COPIED, OWNED, SHARED, CALLBACK }

    /** As `bw_handing`. */
    public enum Handing { COPIED, KEPT, MOVED, SHARED }

    private static final int NULLABLE = 1;
    private static final Error ABSENT = new Error();

    private BwUpcalls() {}

    public static Object self(long context) {
        Object self = BwPeers.at(context);
        if (self == null) throw ABSENT;
        return self;
    }

    /** A handle for an argument. */
    public static long receive(long address, int type, Loan loan, boolean isConst, long share) {
        return BwLibrary.call(
            BwLibrary.RECEIVE, address, type, loan.ordinal(), isConst ? 1 : 0, share, 0);
    }

    /** The same as one of the library's exceptions. */
    public static Object exception(long handle, String name) {
        if (handle == 0) return null;
        return BwTypes.exception(BwObjects.typeOf(handle), name, BwObjects.hold(handle));
    }

    /** Ends the loans. */
    public static void expire() {
        BwLibrary.call(BwLibrary.EXPIRE, 0);
    }

    /** Fills a blank struct. Null for a null address. */
    public static <T extends BwStruct> T copy(long address, T blank) {
        if (address == 0) return null;
        BwStructs.segment(blank, true, "").copyFrom(Bw.MEMORY.asSlice(address, blank.size));
        return blank;
    }

    /** An address for some elements, which is not null if there are none. */
    public static long notNull(long data, long count) {
        return data == 0 && count == 0 ? BwObjects.CLOSED : data;
    }

    /** Copies of plain objects. */
    public static <A> A objects(long data, long count, int type, IntFunction<A> newArray) {
        try (BwFrame frame = BwFrame.open()) {
            long slice = BwText.fill(BwText.slice(frame), data, count);
            BwLibrary.call(BwLibrary.SPREAD, slice, type, 0, 0);
            return BwArrays.result(slice, newArray, null);
        }
    }

    public static String[] texts(long data, long count, String label) {
        String[] texts = data == 0 ? null : new String[Math.toIntExact(count)];
        for (int i = 0; texts != null && i < count; i++) {
            long text = Bw.peek(data + 8L * i, 8), size = 0;
            while (text != 0 && Bw.peek(text + size, 1) != 0) size++;
            texts[i] = BwText.string(BwText.read(text, size), label);
        }
        return texts;
    }

    /** Replies with a string or with bytes. */
    public static void reply(long reply, Object text, String subject) {
        try (BwFrame frame = BwFrame.open()) {
            long data = BwText.in(frame, Bw.given(text, subject), subject);
            BwLibrary.call(BwLibrary.REPLY, reply, data, frame.size, 0);
        }
    }

    public static void reply(long reply, BwStruct value, String subject, String label) {
        try (BwFrame frame = BwFrame.open()) {
            long data = BwStructs.in(frame, Bw.given(value, subject), false, label);
            BwLibrary.call(BwLibrary.REPLY, reply, data, 0, 0);
            Bw.fence(value);
        }
    }

    /** A copy of a string or of bytes, which the peer keeps. */
    public static long store(Object text, boolean isCString, String subject, String label) {
        try (BwFrame frame = BwFrame.open()) {
            long data = BwText.in(frame, text, subject);
            long stored = BwLibrary.call(
                BwLibrary.STORE_TEXT, data, frame.size, isCString ? 1 : 0, frame.error);
            BwErrors.check(frame.error, label);
            return stored;
        }
    }

    public static void handBack(long reply, long handle, int type, Handing how, boolean mutates,
        boolean isNullable, String label) {
        long error = BwThreads.error();
        int mode = (mutates ? BwObjects.MUTATES : 0) | (isNullable ? NULLABLE : 0);
        BwLibrary.call(BwLibrary.HAND_BACK, reply, handle, type, how.ordinal(), mode, error);
        BwErrors.check(error, label);
    }

    /** Hands an exception to the library. The JVM would end if it left the upcall. */
    public static void fail(Throwable cause) {
        try (BwFrame frame = BwFrame.open()) {
            long text = BwText.in(frame, describe(cause).getBytes(StandardCharsets.UTF_8), "");
            BwLibrary.call(
                BwLibrary.FAIL, cause == ABSENT ? 0 : BwTokens.of(cause), text, frame.size, 0);
        }
    }

    private static String describe(Throwable cause) {
        try {
            return String.valueOf(cause.toString());
        } catch (Throwable again) {
            return cause.getClass().getName();
        }
    }
}
