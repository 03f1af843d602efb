package bw_module.bindwright;

/**
 * Holds a handle until it is closed or collected. It has no methods that a library's could hide.
 */
public class BwHolder extends BwMemory {
    long handle;
    int hash;

    /** With 0, it is closed until a constructor gives it a handle. */
    @SuppressWarnings("this-escape")
    protected BwHolder(long handle) {
        this.handle = BwObjects.CLOSED;
        if (handle != 0) BwObjects.start(this, handle);
    }
}
