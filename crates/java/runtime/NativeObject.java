package bw_module;

import bw_module.bindwright.Bw;
import bw_module.bindwright.BwHolder;
import bw_module.bindwright.BwObjects;

/**
 * An object in the library's memory. One that the program owns is destroyed by {@link #close}, or
 * else during some call to the library after it has become unreachable.
 */
@java.lang.SuppressWarnings("exports")
public abstract class NativeObject extends BwHolder implements java.lang.AutoCloseable {
    /** @hidden */
    protected NativeObject(Bw key, long handle) {
        super(handle);
    }

    /**
     * Destroys the object if the program owns it, and otherwise only lets go of it. Any later use
     * throws {@link java.lang.IllegalStateException}. Closing twice is harmless.
     */
    @java.lang.Override
    public final void close() {
        BwObjects.close(this);
    }

    /**
     * This object as another of the classes that it is of in the library, or else null. Unlike a
     * cast, it reaches every base of a class that has several.
     */
    public final <T extends NativeObject> T as(java.lang.Class<T> type) {
        return BwObjects.cast(this, type);
    }

    /** Where the object is, as its own class. It must stay reachable while that is in use. */
    public final long nativeAddress() {
        return BwObjects.expose(this);
    }

    /** The object at an address, which nothing checks and its owner must keep valid. Null for 0. */
    public static <T extends NativeObject> T unsafeBorrow(java.lang.Class<T> type, long address) {
        return BwObjects.fromAddress(type, address, false);
    }

    /** The same for an object that was made with {@code new}, and that the program now owns. */
    public static <T extends NativeObject> T unsafeAdopt(java.lang.Class<T> type, long address) {
        return BwObjects.fromAddress(type, address, true);
    }

    /** Whether both stand for one native object. */
    @java.lang.Override
    public boolean equals(java.lang.Object other) {
        return other instanceof BwHolder holder && BwObjects.areSame(this, holder);
    }

    @java.lang.Override
    public int hashCode() {
        return BwObjects.hash(this);
    }

    @java.lang.Override
    public java.lang.String toString() {
        return BwObjects.describe(this);
    }
}
