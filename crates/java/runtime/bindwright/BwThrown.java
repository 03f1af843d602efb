package bw_module.bindwright;

/** One of the library's own exceptions. */
public interface BwThrown {
    /** The object that was thrown. */
    BwHolder thrown$();
}
