package tests.buffers;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static tests.Check.*;

import buffers.*;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

public class JavaTest {
    public void theLengthComesFromTheBuffer() {
        equal(Functions.total(new double[] {1, 2.5}), 3.5);
        equal(Functions.total(new double[0]), 0.0);
        try (var arena = Arena.ofConfined()) {
            equal(Functions.total(arena.allocateFrom(JAVA_DOUBLE, 1, 2)), 3.0);
        }
        equal(Functions.checksum(new byte[] {1, 2}), 3);
        equal(Functions.checksum(MemorySegment.ofArray(new byte[] {1, 2, 3}).asSlice(1)), 5);
        equal(Functions.span("héllo"), 6L);
        equal(Functions.sumX(new Point[] {new Point(1, 0), new Point(2, 0)}), 3);
    }

    public void aSegmentMustHoldWholeElements() {
        try (var arena = Arena.ofConfined()) {
            raises(IllegalArgumentException.class, "total() argument",
                () -> Functions.total(arena.allocate(12, 8)));
        }
    }

    public void aLengthIsNeverTruncated() {
        raises(IllegalArgumentException.class, "argument 'data' is too long",
            () -> Functions.checksum(new byte[256]));
    }

    public void writesReachTheCaller() {
        int[] numbers = {1, 2}, wrapped = {3, 4};
        var raw = new byte[3];
        Functions.negate(numbers);
        Functions.negate(MemorySegment.ofArray(wrapped).asSlice(4));
        Functions.fill(raw, 7);
        equal(numbers, new int[] {-1, -2});
        equal(wrapped, new int[] {3, -4});
        equal(raw, new byte[] {7, 7, 7});
        try (var arena = Arena.ofConfined()) {
            var packed = arena.allocateFrom(JAVA_INT, 3);
            Functions.negate(packed);
            equal(packed.get(JAVA_INT, 0), -3);
        }
    }

    public void aWriteIsNeverLost() {
        var numbers = MemorySegment.ofArray(new int[] {1, 2}).asReadOnly();
        raises(IllegalArgumentException.class, "writable", () -> Functions.negate(numbers));
        try (var arena = Arena.ofConfined()) {
            raises(IllegalArgumentException.class, "writable",
                () -> Functions.fill(arena.allocateFrom("abc").asReadOnly(), 0));
        }
    }

    public void aDoubtfulLengthIsChecked() {
        float[] two = {1, 2}, none = {};
        equal(Functions.dot(two, new float[] {3, 4}, 2), 11f);
        equal(Functions.trace(new int[] {1, 2, 3, 4}), 5);
        raises(IllegalArgumentException.class, "is shorter than",
            () -> Functions.dot(two, new float[] {3}, 2));
        raises(
            IllegalArgumentException.class, "is shorter than", () -> Functions.dot(none, none, -1));
        raises(IllegalArgumentException.class, "is shorter than",
            () -> Functions.trace(new int[] {1}));
    }

    public void aLengthByPointerStartsAsTheSize() {
        var dest = new byte[3];
        var length = new Ref<>(1000L);
        Functions.copyName(dest, length);
        equal(dest, "nam".getBytes(UTF_8));
        equal(length.get(), 3L);
    }

    public void resultsAreBounded() {
        equal(Functions.primes(), new short[] {2, 3, 5});
        equal(new Key().ptr(), "app");
    }
}
