package bw_module.bindwright;

/**
 * Holds a handle until it is closed or collected. It has no methods that a library's could hide.
 */
public class BwHolder extends BwMemory {
    long handle;
    int hash;

    @SuppressWarnings("this-escape")
    protected BwHolder(long handle) {
        this.handle = handle;
        BwRegistry.add(this, handle);
    }
}
