package bw_module;

/** A failure in the library, of a kind that Java has no exception for. */
public class NativeException extends java.lang.RuntimeException {
    private static final long serialVersionUID = 1;

    /** An exception with this message. */
    public NativeException(java.lang.String message) {
        super(message);
    }
}
