package bw_module.bindwright;

import bw_module.Ref;

/** Passes cells, and takes back what a call has left in them. Any cell may be null. */
public final class BwRefs {
    /** The type of a number's handle. */
    public static final int NUMBER = 0x7ffffffe;

    private BwRefs() {}

    public static <T> T get(BwRef<T> ref) {
        if (ref.home == null) return ref.value;
        return ref.number.decode().apply(
            BwObjects.load(ref.home, NUMBER, 0, ref.number.size(), "Ref.get"));
    }

    public static <T> void set(BwRef<T> ref, T value) {
        if (ref.home == null) {
            ref.value = value;
        } else {
            long bits = ref.number.encode().applyAsLong(value);
            BwObjects.store(ref.home, NUMBER, 0, ref.number.size(), bits, "Ref.set");
        }
    }

    public static String describe(BwRef<?> ref) {
        return "Ref["
            + (ref.home == null || BwObjects.isLive(ref.home.handle) ? get(ref) : "closed") + "]";
    }

    /** A number that stays in the library's memory. */
    public static <T> Ref<T> result(long handle, BwNumber<T> number) {
        if (handle == 0) return null;
        Ref<T> ref = new Ref<>();
        settle(ref, new BwHolder(handle), number);
        return ref;
    }

    private static <T> void settle(BwRef<T> ref, BwHolder home, BwNumber<T> number) {
        ref.number = number;
        ref.home = home;
        ref.value = null;
    }

    private static <T> long bits(BwRef<T> ref, BwNumber<T> number) {
        return ref.value == null ? 0 : number.encode().applyAsLong(ref.value);
    }

    /** The address of a copy of a number, unless it is live. */
    public static <T> long copy(BwFrame frame, BwRef<T> ref, BwNumber<T> number) {
        if (ref == null || ref.home != null) return 0;
        long copy = frame.take(8);
        Bw.poke(copy, number.size(), bits(ref, number));
        return copy;
    }

    /** The handle of a number, if it is live. */
    public static <T> long live(BwRef<T> ref, BwNumber<T> number, String subject) {
        if (ref == null || ref.home == null) return 0;
        if (ref.number.name().equals(number.name())) return ref.home.handle;
        throw new IllegalArgumentException(
            subject + " is a Ref that the library already uses as another type");
    }

    /** The same, after making it live. */
    public static <T> long keep(BwRef<T> ref, BwNumber<T> number, String subject) {
        if (ref != null && ref.home == null) {
            BwHolder home = new BwHolder(BwLibrary.call(BwLibrary.ALLOCATE, NUMBER));
            BwObjects.store(home, NUMBER, 0, number.size(), bits(ref, number), subject);
            settle(ref, home, number);
        }
        return live(ref, number, subject);
    }

    public static <T> void update(BwRef<T> ref, BwNumber<T> number, long copy) {
        if (copy == 0) return;
        long bits = Bw.peek(copy, number.size());
        try {
            set(ref, number.decode().apply(bits));
        } catch (IllegalArgumentException unlisted) {
            // An empty cell went in as 0, which its enum need not have.
            if (bits != 0 || ref.value != null) throw unlisted;
        }
    }

    /** A slice of a string or of bytes. */
    public static long text(BwFrame frame, BwRef<?> ref, String subject) {
        return ref == null ? 0 : BwText.put(frame, BwText.slice(frame), ref.value, subject);
    }

    /** The address of an object's handle. A second word remembers what went in. */
    public static long object(BwFrame frame, BwRef<?> ref) {
        if (ref == null) return 0;
        long handle = ref.value instanceof BwThrown error ? BwObjects.handle(error)
                                                          : BwObjects.handle((BwHolder) ref.value);
        long slot = frame.take(16);
        Bw.poke(slot, 8, handle);
        Bw.poke(slot + 8, 8, handle);
        return slot;
    }

    public static <T> void update(BwRef<T> ref, Class<T> type, long slot) {
        if (slot == 0 || Bw.peek(slot, 8) == Bw.peek(slot + 8, 8)) return;
        ref.value = type.cast(BwObjects.wrap(Bw.peek(slot, 8)));
    }
}
