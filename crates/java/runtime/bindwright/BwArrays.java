package bw_module.bindwright;

import bw_module.NativeArray;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Buffers: arrays that are copied for a call, and native memory that is not. */
public final class BwArrays {
    private BwArrays() {}

    /** The elements of an array of any primitive but `boolean`. */
    public static MemorySegment numbers(Object array) {
        if (array == null) return null;
        if (array instanceof byte[] each) return MemorySegment.ofArray(each);
        if (array instanceof short[] each) return MemorySegment.ofArray(each);
        if (array instanceof int[] each) return MemorySegment.ofArray(each);
        if (array instanceof long[] each) return MemorySegment.ofArray(each);
        if (array instanceof float[] each) return MemorySegment.ofArray(each);
        return MemorySegment.ofArray((double[]) array);
    }

    private static long copyIn(BwFrame frame, MemorySegment elements) {
        long copy = frame.take(frame.size = elements.byteSize());
        MemorySegment.copy(elements, 0, Bw.MEMORY, copy, elements.byteSize());
        return copy;
    }

    /** Copies an array of numbers or structs. Its size in bytes is left in the frame. */
    public static long in(BwFrame frame, Object array, boolean mutates, String label) {
        if (array == null) return frame.size = 0;
        if (array instanceof boolean[] flags) {
            long copy = frame.take(frame.size = flags.length);
            write(flags, copy);
            return copy;
        }
        if (!(array instanceof BwStruct[] structs)) return copyIn(frame, numbers(array));
        long size = structs.length == 0 ? 0 : element(structs, 0).size;
        long copy = frame.take(frame.size = size * structs.length);
        for (int i = 0; i < structs.length; i++) {
            MemorySegment bytes = BwStructs.segment(element(structs, i), mutates, label);
            MemorySegment.copy(bytes, 0, Bw.MEMORY, copy + i * size, size);
        }
        return copy;
    }

    private static BwStruct element(BwStruct[] structs, int index) {
        return Objects.requireNonNull(structs[index], "an element of the array is null");
    }

    /** Takes back what a call left in the copy. */
    public static void out(Object array, long copy, String label) {
        if (array instanceof boolean[] flags) {
            for (int i = 0; i < flags.length; i++) flags[i] = Bw.peek(copy + i, 1) != 0;
        } else if (array instanceof BwStruct[] structs) {
            for (int i = 0; i < structs.length; i++) {
                MemorySegment bytes = BwStructs.segment(structs[i], true, label);
                MemorySegment.copy(
                    Bw.MEMORY, copy + i * bytes.byteSize(), bytes, 0, bytes.byteSize());
            }
        } else if (array != null) {
            MemorySegment elements = numbers(array);
            MemorySegment.copy(Bw.MEMORY, copy, elements, 0, elements.byteSize());
        }
    }

    /** The segment itself if it is native, and otherwise a copy. */
    public static MemorySegment segment(
        BwFrame frame, MemorySegment segment, boolean mutates, String subject) {
        frame.size = segment == null ? 0 : segment.byteSize();
        if (segment == null) return MemorySegment.NULL;
        if (mutates && segment.isReadOnly()) {
            throw new IllegalArgumentException(subject + " must be writable");
        }
        return segment.isNative() ? segment : MemorySegment.ofAddress(copyIn(frame, segment));
    }

    public static void out(MemorySegment segment, MemorySegment passed) {
        if (segment == null || segment == passed) return;
        MemorySegment.copy(Bw.MEMORY, passed.address(), segment, 0, segment.byteSize());
    }

    /** The handles of some objects. Their number is left in the frame. */
    public static long handles(BwFrame frame, BwHolder[] objects) {
        if (objects == null) return frame.size = 0;
        long handles = frame.take(8L * objects.length);
        for (int i = 0; i < objects.length; i++)
            Bw.poke(handles + 8L * i, 8, BwObjects.handle(objects[i]));
        frame.size = objects.length;
        return handles;
    }

    /** Copies a slice and releases it. `blank` makes a struct, and is null for other elements. */
    public static <A> A result(long slice, IntFunction<A> newArray, Supplier<BwStruct> blank) {
        try {
            long data = Bw.peek(slice + BwText.DATA, 8);
            return read(data, Bw.peek(slice + BwText.SIZE, 8), newArray, blank);
        } finally {
            BwText.release(slice);
        }
    }

    public static <A> A read(
        long data, long count, IntFunction<A> newArray, Supplier<BwStruct> blank) {
        if (data == 0) return null;
        A array = newArray.apply(Math.toIntExact(count));
        for (int i = 0; array instanceof Object[] && i < count; i++) {
            ((Object[]) array)[i] =
                blank != null ? blank.get() : BwObjects.wrap(Bw.peek(data + 8L * i, 8));
        }
        if (!(array instanceof BwHolder[])) out(array, data, "");
        return array;
    }

    /** Gives the library what an override has left in its copy of some numbers. */
    public static void write(Object array, long data) {
        if (array instanceof boolean[] flags) {
            for (int i = 0; i < flags.length; i++) Bw.poke(data + i, 1, flags[i] ? 1 : 0);
        } else if (array != null) {
            MemorySegment elements = numbers(array);
            MemorySegment.copy(elements, 0, Bw.MEMORY, data, elements.byteSize());
        }
    }

    /** An array of several dimensions, from all of its elements in order. */
    public static <T> NativeArray<NativeArray<T>> rows(NativeArray<T> all, int columns) {
        IntFunction<NativeArray<T>> row = index -> {
            int start = index * columns;
            return new NativeArray<>(
                Bw.KEY, columns, i -> all.get(start + i), (value, i) -> all.set(start + i, value));
        };
        return new NativeArray<>(Bw.KEY, all.size() / Math.max(columns, 1), row,
            (values, index) -> row.apply(index).setAll(values.toList()));
    }
}
