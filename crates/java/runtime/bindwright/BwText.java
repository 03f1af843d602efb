package bw_module.bindwright;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import bw_module.NativeException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Text, and the slices that it comes back in. */
public final class BwText {
    /** The fields of a `bw_slice`, and its size. */
    static final int DATA = 0, SIZE = 8, RELEASE = 16, SLICE = 72;

    /** Up to this many characters, a loop costs less than an array of bytes. */
    private static final int SHORT = 16;

    private BwText() {}

    /** Copies text, with a NUL after it. Its size is left in the frame. */
    public static long in(BwFrame frame, String text, String subject) {
        if (text == null) return frame.size = 0;
        int length = text.length();
        if (length <= SHORT) {
            long copy = frame.take(length + 1);
            int seen = 0;
            for (int i = 0; i < length; i++) {
                seen |= text.charAt(i);
                Bw.poke(copy + i, 1, text.charAt(i));
            }
            Bw.poke(copy + length, 1, 0);
            frame.size = length;
            if (seen < 0x80) return copy;
        }
        return in(frame, encode(text, subject), subject);
    }

    public static long in(BwFrame frame, byte[] text, String subject) {
        if (text == null) return frame.size = 0;
        long copy = frame.take(text.length + 1L);
        MemorySegment.copy(text, 0, Bw.MEMORY, JAVA_BYTE, copy, text.length);
        Bw.poke(copy + text.length, 1, 0);
        frame.size = text.length;
        return copy;
    }

    /** `getBytes` alone would put a question mark for half of a surrogate pair. */
    private static byte[] encode(String text, String subject) {
        byte[] bytes = text.getBytes(UTF_8);
        boolean isAscii =
            bytes.length == text.length() && text.equals(new String(bytes, ISO_8859_1));
        for (int i = 0; !isAscii && i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))
                && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw new IllegalArgumentException(subject + " has half of a surrogate pair");
            }
        }
        return bytes;
    }

    /** Room for a result. */
    public static long slice(BwFrame frame) {
        return frame.take(SLICE);
    }

    /** Copies either a string or bytes. */
    static long in(BwFrame frame, Object text, String subject) {
        return text instanceof byte[] bytes ? in(frame, bytes, subject)
                                            : in(frame, (String) text, subject);
    }

    /** Fills a slice with a string or with bytes, and gives it. */
    public static long put(BwFrame frame, long slice, Object text, String subject) {
        return fill(slice, in(frame, text, subject), frame.size);
    }

    static long fill(long slice, long data, long size) {
        Bw.poke(slice + DATA, 8, data);
        Bw.poke(slice + SIZE, 8, size);
        Bw.poke(slice + RELEASE, 8, 0);
        return slice;
    }

    /** Null for a null address. */
    public static byte[] read(long data, long size) {
        if (data == 0) return null;
        byte[] bytes = new byte[Math.toIntExact(size)];
        MemorySegment.copy(Bw.MEMORY, JAVA_BYTE, data, bytes, 0, bytes.length);
        return bytes;
    }

    static void release(long slice) {
        if (Bw.peek(slice + RELEASE, 8) != 0) BwLibrary.call(BwLibrary.RELEASE, slice);
    }

    /** Copies a slice and releases it. */
    public static byte[] bytes(long slice) {
        try {
            return read(Bw.peek(slice + DATA, 8), Bw.peek(slice + SIZE, 8));
        } finally {
            release(slice);
        }
    }

    public static String string(long slice, String label) {
        return string(bytes(slice), label);
    }

    public static String string(byte[] bytes, String label) {
        if (bytes == null) return null;
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\ufffd') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes)) return text;
        String name = label.split(" ")[0];
        throw new NativeException(
            name + "() gave text that is not UTF-8, and needs the `bytes` hint");
    }

    /** A constant that is too long for one literal, or that is not UTF-8. */
    public static byte[] constant(String... latin1) {
        return String.join("", latin1).getBytes(ISO_8859_1);
    }

    public static String decode(byte[] constant) {
        return new String(constant, UTF_8);
    }
}
