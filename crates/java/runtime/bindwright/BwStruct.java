package bw_module.bindwright;

/** A plain struct: bytes of its own on Java's heap, or else a view into some other memory. */
public abstract class BwStruct extends BwMemory {
    final int size, type;
    /** Null for a view. It has room for whole words. */
    byte[] bytes;
    BwMemory owner;
    long offset;
    boolean isConst;

    protected BwStruct(BwMemory owner, long offset, int size, int type) {
        this.size = size;
        this.type = type;
        if (owner == BwStructs.BLANK) {
            bytes = new byte[(size + 7) & -8];
        } else {
            this.owner = owner;
            this.offset = offset;
        }
    }
}
