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
