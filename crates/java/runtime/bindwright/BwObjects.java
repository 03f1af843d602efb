package bw_module.bindwright;

import bw_module.NativeException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Wrappers and their handles. A `type` is a class's number. */
public final class BwObjects {
    /** The fields of a `bw_handle`, and its flags. */
    static final int STATE = 0, ADDRESS = 8, TYPE = 16, FLAGS = 20, SLOT = 24, PEER = 28;
    static final int CONST = 1, SKEWED = 2, CROWDED = 4;

    /** Stands for whichever type a handle has. */
    static final int OWN_TYPE = -1;
    static final int MUTATES = 2;

    static final long CLOSED = BwLibrary.call(BwLibrary.CLOSED, 0);
    private static final VarHandle HANDLE;

    static {
        try {
            HANDLE = MethodHandles.lookup().findVarHandle(BwHolder.class, "handle", long.class);
        } catch (ReflectiveOperationException cause) {
            throw new AssertionError(cause);
        }
    }

    private BwObjects() {}

    public static long handle(BwHolder holder) {
        return holder == null ? 0 : holder.handle;
    }

    public static long handle(BwThrown error) {
        if (error == null) return 0;
        // It has no object after it has been serialised.
        return error.thrown$() == null ? CLOSED : error.thrown$().handle;
    }

    public static BwHolder hold(long handle) {
        return handle == 0 ? null : new BwHolder(handle);
    }

    public static void start(BwHolder holder, long handle) {
        holder.handle = handle;
        BwRegistry.add(holder, handle);
    }

    /** The program's own object if the handle is of one, and otherwise a wrapper of its class. */
    public static Object wrap(long handle) {
        if (handle == 0) return null;
        Object own = Bw.peek(handle + PEER, 4) == 0 ? null : BwPeers.behind(handle);
        if (own == null) return BwTypes.wrap(typeOf(handle), handle);
        BwLibrary.call(BwLibrary.DROP, handle);
        return own;
    }

    private static int numberOf(Class<?> type) {
        BwType number = type.getAnnotation(BwType.class);
        if (number != null) return number.value();
        throw new IllegalArgumentException(type.getName() + " is no class of the library's");
    }

    /** Null unless the object is of that class too. */
    public static <T> T cast(BwHolder holder, Class<T> type) {
        Object found = type.isInstance(holder) ? holder : convert(holder, numberOf(type), "as");
        return type.isInstance(found) ? type.cast(found) : null;
    }

    public static long expose(BwHolder holder) {
        long error = BwThreads.error();
        long address = BwLibrary.call(BwLibrary.EXPOSE, holder.handle, error, 0, 0);
        Bw.fence(holder);
        BwErrors.check(error, "nativeAddress");
        return address;
    }

    public static <T> T fromAddress(Class<T> type, long address, boolean isOwned) {
        long error = BwThreads.error();
        long handle =
            BwLibrary.call(BwLibrary.FROM_ADDRESS, address, numberOf(type), isOwned ? 1 : 0, error);
        BwErrors.check(error, "unsafeAdopt");
        return type.cast(wrap(handle));
    }

    /** What a C function made as a constructor. */
    public static long made(long handle, String creator) {
        if (handle == 0) throw new NativeException(creator + " returned null");
        return handle;
    }

    static int typeOf(long handle) {
        return (int) Bw.peek(handle + TYPE, 4);
    }

    public static void close(BwHolder holder) {
        long handle = (long) HANDLE.getAndSet(holder, CLOSED);
        if (handle == CLOSED) return;
        BwRegistry.remove(handle);
        Bw.fence(holder);
        BwLibrary.call(BwLibrary.CLOSE, handle);
    }

    static boolean isLive(long handle) {
        return Bw.peek(Bw.peek(handle + STATE, 8), 1) == 0;
    }

    /** Where an object is as one of its classes. Throws unless it may be used. */
    static long address(BwHolder holder, int type, boolean mutates, String label) {
        long handle = holder.handle;
        long obstacles = Bw.peek(handle + FLAGS, 4) & (mutates ? CONST | SKEWED : SKEWED);
        if (obstacles == 0 && isLive(handle)) return Bw.peek(handle + ADDRESS, 8);
        return reach(handle, type, mutates, label);
    }

    private static long reach(long handle, int type, boolean mutates, String label) {
        long error = BwThreads.error();
        int exact = type == OWN_TYPE ? typeOf(handle) : type;
        long address = BwLibrary.call(BwLibrary.REACH, handle, exact, mutates ? MUTATES : 0, error);
        BwErrors.check(error, label);
        return address;
    }

    public static long load(BwHolder holder, int type, long offset, int size, String label) {
        long bits = Bw.peek(address(holder, type, false, label) + offset, size);
        Bw.fence(holder);
        return bits;
    }

    public static void store(
        BwHolder holder, int type, long offset, int size, long bits, String label) {
        Bw.poke(address(holder, type, true, label) + offset, size, bits);
        Bw.fence(holder);
    }

    /** The offset of a base's field in the whole object. */
    public static long offset(BwHolder holder, int type, long offset, String label) {
        return address(holder, type, false, label) + offset - Bw.peek(holder.handle + ADDRESS, 8);
    }

    /** The same object as another class, or null. */
    public static Object convert(BwHolder holder, int type, String label) {
        long error = BwThreads.error();
        long handle = BwLibrary.call(BwLibrary.CONVERT, holder.handle, type, error, 0);
        Bw.fence(holder);
        BwErrors.check(error, label);
        return wrap(handle);
    }

    private static long identity(BwHolder holder) {
        long identity = BwLibrary.call(BwLibrary.IDENTIFY, holder.handle);
        Bw.fence(holder);
        return identity;
    }

    public static boolean areSame(BwHolder a, BwHolder b) {
        if (a == b) return true;
        long identity = identity(a);
        return identity != 0 && identity == identity(b);
    }

    /** It stays the same when the object ends, so that a set can still find the wrapper. */
    public static int hash(BwHolder holder) {
        if (holder.hash == 0) holder.hash = Long.hashCode(identity(holder) >>> 3) | 1 << 31;
        return holder.hash;
    }

    public static String describe(BwHolder holder) {
        long handle = holder.handle;
        String place =
            isLive(handle) ? "0x" + Long.toHexString(Bw.peek(handle + ADDRESS, 8)) : "closed";
        Bw.fence(holder);
        return holder.getClass().getName().replace("$Native$", "") + "[" + place + "]";
    }
}
