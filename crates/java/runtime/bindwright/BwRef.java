package bw_module.bindwright;

/** A box for any value, until the library keeps it. Then it is a number in native memory. */
public abstract class BwRef<T> {
    T value;
    BwHolder home;
    BwNumber<T> number;

    protected BwRef(T value) {
        this.value = value;
    }
}
