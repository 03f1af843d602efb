package bw_module;

/** A Rust panic. */
public final class Panic extends NativeException {
    private static final long serialVersionUID = 1;

    /** A panic with this message. */
    public Panic(java.lang.String message) {
        super(message);
    }
}
