package bw_module.bindwright;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Numbers: in native memory, and on their way to and from it. */
public final class Bw {
    /** Marks the constructors that are for generated code alone. */
    public static final Bw KEY = new Bw();

    /** All of it, so that an address is an offset. */
    @SuppressWarnings("restricted")
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** A byte that is not ASCII stands as this plus its value, which no text has. */
    private static final int ESCAPED_BYTES = 0xdc00;

    private Bw() {}

    /** The signed integer of this size. */
    public static long peek(long address, int size) {
        if (size == 8) return MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, address);
        if (size == 4) return MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, address);
        if (size == 2) return MEMORY.get(ValueLayout.JAVA_SHORT_UNALIGNED, address);
        return MEMORY.get(ValueLayout.JAVA_BYTE, address);
    }

    public static void poke(long address, int size, long bits) {
        if (size == 8) MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, address, bits);
        if (size == 4) MEMORY.set(ValueLayout.JAVA_INT_UNALIGNED, address, (int) bits);
        if (size == 2) MEMORY.set(ValueLayout.JAVA_SHORT_UNALIGNED, address, (short) bits);
        if (size == 1) MEMORY.set(ValueLayout.JAVA_BYTE, address, (byte) bits);
    }

    /** Keeps an object from being collected until here. */
    public static void fence(Object object) {
        Reference.reachabilityFence(object);
    }

    /** A `subject` starts a message: `f() argument 'x'`. */
    public static <T> T given(T value, String subject) {
        if (value == null) throw new NullPointerException(subject + " is null");
        return value;
    }

    public static long unsigned(long value, int bits, String subject) {
        if (value >>> bits != 0) throw outOfRange(subject, 0, (1L << bits) - 1);
        return value;
    }

    public static long signed(long value, int bits, String subject) {
        long most = (1L << (bits - 1)) - 1;
        if (value > most || value < -most - 1) throw outOfRange(subject, -most - 1, most);
        return value;
    }

    private static RuntimeException outOfRange(String subject, long least, long most) {
        return new IllegalArgumentException(subject + " must be from " + least + " to " + most);
    }

    public static long fromChar(char value, String subject) {
        if (value < 0x80 || value >>> 7 == (ESCAPED_BYTES + 0x80) >>> 7) return (byte) value;
        throw new IllegalArgumentException(subject + " must be a character of one byte");
    }

    public static char toChar(long bits) {
        return (char) ((byte) bits < 0 ? ESCAPED_BYTES + (bits & 0xff) : bits);
    }

    public static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    public static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static double toDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    public static int checkIndex(int index, int size) {
        return Objects.checkIndex(index, size);
    }

    public static IntStream indices(int size) {
        return IntStream.range(0, size);
    }

    /** `name` is the source's, and null for an enum that can have no other values. */
    public static RuntimeException unlisted(long value, Class<?> type, String name) {
        String hint = "; if the library uses it, add the hint \"" + name + "\" = { open = true }";
        return new IllegalArgumentException(value + " is not a listed value of "
            + type.getSimpleName() + (name == null ? "" : hint));
    }

    /** The name of an open enum's value, if it has one. */
    public static String name(Record value, long number) {
        for (Field field : value.getClass().getFields()) {
            try {
                boolean isStatic = Modifier.isStatic(field.getModifiers());
                if (isStatic && value.equals(field.get(null))) return field.getName();
            } catch (IllegalAccessException cause) {
                throw new AssertionError(cause);
            }
        }
        return value.getClass().getSimpleName() + "(" + number + ")";
    }

    public static boolean areEqual(Object[] a, Object[] b) {
        return Arrays.equals(a, b);
    }

    public static int hash(Object[] fields) {
        return Arrays.hashCode(fields);
    }

    /** `label` has a struct's name and then its fields', between spaces. */
    public static String describe(String label, Object[] fields) {
        String[] names = label.split(" ");
        StringJoiner text = new StringJoiner(", ", names[0] + "[", "]");
        for (int i = 0; i < fields.length; i++) text.add(names[i + 1] + "=" + fields[i]);
        return text.toString();
    }
}
