package bw_module;

import bw_module.bindwright.BwRef;
import bw_module.bindwright.BwRefs;

/**
 * A cell that the library reads and writes through a pointer. One that the library keeps, or that
 * it gave, is live both ways.
 *
 * @param <T> what it holds
 */
@java.lang.SuppressWarnings("exports")
public final class Ref<T> extends BwRef<T> {
    /** A cell for something that only comes out. */
    public Ref() {
        super(null);
    }

    /** A cell that starts with this value. */
    public Ref(T value) {
        super(value);
    }

    /** What the cell holds now. */
    public T get() {
        return BwRefs.get(this);
    }

    /** Changes what the cell holds. */
    public void set(T value) {
        BwRefs.set(this, value);
    }

    @java.lang.Override
    public java.lang.String toString() {
        return BwRefs.describe(this);
    }
}
