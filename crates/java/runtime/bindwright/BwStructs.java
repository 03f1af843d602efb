package bw_module.bindwright;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/** Reads, writes and passes plain structs, wherever their bytes are. */
public final class BwStructs {
    /** The owner to give for a struct that starts as zeroes of its own. */
    public static final BwMemory BLANK = new BwMemory() {};

    private static final VarHandle SHORTS = view(short[].class), INTS = view(int[].class),
                                   LONGS = view(long[].class);

    private BwStructs() {}

    private static VarHandle view(Class<?> array) {
        return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.nativeOrder());
    }

    public static long load(BwStruct struct, long offset, int size, String label) {
        byte[] bytes = struct.bytes;
        if (bytes == null) return loadThrough(struct, struct.offset + offset, size, label);
        if (size == 8) return (long) LONGS.get(bytes, (int) offset);
        if (size == 4) return (int) INTS.get(bytes, (int) offset);
        return size == 2 ? (short) SHORTS.get(bytes, (int) offset) : bytes[(int) offset];
    }

    private static long loadThrough(BwStruct view, long offset, int size, String label) {
        if (view.owner instanceof BwStruct outer) return load(outer, offset, size, label);
        return BwObjects.load((BwHolder) view.owner, BwObjects.OWN_TYPE, offset, size, label);
    }

    public static void store(BwStruct struct, long offset, int size, long bits, String label) {
        byte[] bytes = struct.bytes;
        if (bytes == null) {
            storeThrough(struct, struct.offset + offset, size, bits, label);
            return;
        }
        if (size == 8) LONGS.set(bytes, (int) offset, bits);
        if (size == 4) INTS.set(bytes, (int) offset, (int) bits);
        if (size == 2) SHORTS.set(bytes, (int) offset, (short) bits);
        if (size == 1) bytes[(int) offset] = (byte) bits;
    }

    private static void storeThrough(
        BwStruct view, long offset, int size, long bits, String label) {
        if (view.isConst) throw isConst(label);
        if (view.owner instanceof BwStruct outer) {
            store(outer, offset, size, bits, label);
        } else {
            BwObjects.store((BwHolder) view.owner, BwObjects.OWN_TYPE, offset, size, bits, label);
        }
    }

    private static RuntimeException isConst(String label) {
        return BwErrors.refusal(BwErrors.IS_CONST, 0, label, "is const");
    }

    /** Its bytes, which are native only for as long as it is reachable. */
    static MemorySegment segment(BwStruct struct, boolean mutates, String label) {
        BwStruct outermost = struct;
        long offset = 0;
        for (; outermost.bytes == null; outermost = (BwStruct) outermost.owner) {
            if (mutates && outermost.isConst) throw isConst(label);
            offset += outermost.offset;
            if (outermost.owner instanceof BwHolder holder) {
                long address = BwObjects.address(holder, BwObjects.OWN_TYPE, mutates, label);
                return Bw.MEMORY.asSlice(address + offset, struct.size);
            }
        }
        return MemorySegment.ofArray(outermost.bytes).asSlice(offset, struct.size);
    }

    public static <T extends BwStruct> T frozen(T view) {
        view.isConst = true;
        return view;
    }

    /** Makes a new view a copy of what it shows. */
    public static <T extends BwStruct> T detached(T view, String label) {
        byte[] bytes = new byte[(view.size + 7) & -8];
        MemorySegment.copy(
            segment(view, false, label), ValueLayout.JAVA_BYTE, 0, bytes, 0, view.size);
        Bw.fence(view.owner);
        view.bytes = bytes;
        view.owner = null;
        view.offset = 0;
        return view;
    }

    public static void assign(BwStruct target, BwStruct value, String label) {
        Objects.requireNonNull(value, "value");
        segment(target, true, label).copyFrom(segment(value, false, label));
        Bw.fence(target);
        Bw.fence(value);
    }

    /** Where a call finds it. */
    public static long in(BwFrame frame, BwStruct struct, boolean mutates, String label) {
        if (struct == null) return 0;
        byte[] bytes = struct.bytes;
        if (bytes == null) return viewIn(frame, struct, mutates, label);
        long copy = frame.take(bytes.length);
        Bw.poke(copy, 8, (long) LONGS.get(bytes, 0));
        if (bytes.length > 8)
            MemorySegment.copy(bytes, 0, Bw.MEMORY, ValueLayout.JAVA_BYTE, copy, bytes.length);
        return copy;
    }

    private static long viewIn(BwFrame frame, BwStruct view, boolean mutates, String label) {
        MemorySegment bytes = segment(view, mutates, label);
        if (bytes.isNative()) return bytes.address();
        return in(frame, outermost(view), false, label) + offset(view);
    }

    /** Where a call finds one that may lie in the same struct as another, which it then shares. */
    public static long share(BwStruct struct, long address, BwStruct other, long otherAddress) {
        if (struct == null || other == null || outermost(struct) != outermost(other))
            return address;
        return otherAddress - offset(other) + offset(struct);
    }

    /** In the outermost struct. */
    private static long offset(BwStruct struct) {
        return struct.owner instanceof BwStruct outer ? offset(outer) + struct.offset : 0;
    }

    /** Where a call is to construct a blank one. */
    public static long room(BwFrame frame, BwStruct blank) {
        return frame.take(blank.bytes.length);
    }

    /** Takes back what a call left at the address that it was given. */
    public static void out(BwStruct struct, long address) {
        byte[] bytes = struct == null ? null : struct.bytes;
        if (bytes != null && bytes.length == 8) {
            LONGS.set(bytes, 0, Bw.peek(address, 8));
        } else if (bytes != null) {
            MemorySegment.copy(Bw.MEMORY, ValueLayout.JAVA_BYTE, address, bytes, 0, bytes.length);
        } else if (struct != null && outermost(struct).bytes != null) {
            MemorySegment.copy(Bw.MEMORY, address, segment(struct, true, ""), 0, struct.size);
        }
    }

    private static BwStruct outermost(BwStruct struct) {
        return struct.owner instanceof BwStruct outer ? outermost(outer) : struct;
    }

    /** A handle for one that the library keeps. Its bytes move to native memory for good. */
    public static BwHolder keep(BwStruct struct, boolean mutates, String label) {
        if (struct == null) return null;
        segment(struct, mutates, label);
        BwStruct whole = outermost(struct);
        if (whole.bytes != null) {
            BwHolder home = new BwHolder(BwLibrary.call(BwLibrary.ALLOCATE, whole.type));
            long address = BwObjects.address(home, BwObjects.OWN_TYPE, true, label);
            MemorySegment.copy(
                whole.bytes, 0, Bw.MEMORY, ValueLayout.JAVA_BYTE, address, whole.size);
            whole.owner = home;
            whole.bytes = null;
        }
        BwHolder holder = (BwHolder) whole.owner;
        long address = segment(struct, false, label).address();
        if (BwObjects.typeOf(holder.handle) == struct.type) return holder;
        long part = BwLibrary.call(BwLibrary.PART, holder.handle, struct.type, address, 0);
        Bw.fence(holder);
        return new BwHolder(part);
    }
}
