package bw_module.bindwright;

import java.lang.foreign.MemorySegment;

/** Keeps the segments reachable that the library goes on writing to after a call. */
public final class BwLoans {
    private BwLoans() {}

    /** A handle, which the call frees. The segment's size is left in the frame. */
    public static long lend(BwFrame frame, MemorySegment segment, String subject) {
        if (segment == null || segment.equals(MemorySegment.NULL)) return frame.size = 0;
        if (!segment.isNative() || segment.isReadOnly() || !segment.scope().isAlive()) {
            throw new IllegalArgumentException(
                subject + " must be native, writable and alive, since the library keeps it");
        }
        long token = BwTokens.of(segment);
        frame.size = segment.byteSize();
        return BwLibrary.call(BwLibrary.LEND, segment.address(), token, BwTokens.GIVE_BACK, 0);
    }
}
