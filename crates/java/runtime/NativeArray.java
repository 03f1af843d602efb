package bw_module;

import bw_module.bindwright.Bw;

/**
 * A live view of an array in the library's memory, or in a struct.
 *
 * @param <T> its elements
 */
@java.lang.SuppressWarnings("exports")
public final class NativeArray<T> implements java.lang.Iterable<T> {
    private final int size;
    private final java.util.function.IntFunction<T> getter;
    private final java.util.function.ObjIntConsumer<T> setter;

    /** @hidden */
    public NativeArray(Bw key, int size, java.util.function.IntFunction<T> getter,
        java.util.function.ObjIntConsumer<T> setter) {
        this.size = size;
        this.getter = getter;
        this.setter = setter;
    }

    /** The number of elements. */
    public int size() {
        return size;
    }

    /** An element. An object is not copied, so a change to it changes the array. */
    public T get(int index) {
        return getter.apply(Bw.checkIndex(index, size));
    }

    /** Overwrites an element. */
    public void set(int index, T value) {
        if (setter == null) throw new java.lang.UnsupportedOperationException("it is read-only");
        setter.accept(value, Bw.checkIndex(index, size));
    }

    /** Overwrites every element. */
    public void setAll(java.util.List<? extends T> values) {
        if (values.size() != size) {
            throw new java.lang.IllegalArgumentException("it needs " + size + " elements");
        }
        int index = 0;
        for (T value : values) set(index++, value);
    }

    /** The elements, in order. */
    public java.util.stream.Stream<T> stream() {
        return Bw.indices(size).mapToObj(getter);
    }

    /** The elements as they are now. */
    public java.util.List<T> toList() {
        return stream().toList();
    }

    @java.lang.Override
    public java.util.Iterator<T> iterator() {
        return stream().iterator();
    }

    /** Whether both have equal elements. */
    @java.lang.Override
    public boolean equals(java.lang.Object other) {
        return other instanceof NativeArray<?> array && toList().equals(array.toList());
    }

    @java.lang.Override
    public int hashCode() {
        return toList().hashCode();
    }

    @java.lang.Override
    public java.lang.String toString() {
        return toList().toString();
    }
}
