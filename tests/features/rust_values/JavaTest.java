package tests.rust_values;

import static tests.Check.*;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import rust_values.*;

public class JavaTest {
    public void constants() {
        equal(Long.toUnsignedString(Functions.LIMIT), "18446744073709551615");
        equal(Functions.FLOOR, Long.MIN_VALUE);
        equal(Functions.RATIO, 0.25f);
        equal(Functions.HUGE, Double.POSITIVE_INFINITY);
        isTrue(Functions.ENABLED);
        equal(Functions.GREETING, "grüße, from a text of more than sixteen bytes");
    }

    public void numbersAreRangeChecked() {
        equal(Functions.double_(65535), 131070L);
        isTrue(!Functions.negate(true));
        raises(IllegalArgumentException.class, "must be from 0 to 65535",
            () -> Functions.double_(65536));
    }

    public void text() {
        equal(Functions.shout("é\0a"), "É\0A");
        equal(Functions.shout(""), "");
        equal(Functions.byteCount("é"), 2L);
        equal(Functions.firstWord("one two"), "one");
    }

    public void invalidUtf8IsRefused() {
        byte[] invalid = {(byte) 0xff};
        raises(IllegalArgumentException.class, "utf-8", () -> Functions.shout(invalid));
        raises(IllegalArgumentException.class, "utf-8", () -> Functions.byteCount(invalid));
        raises(IllegalArgumentException.class, "shout() argument", () -> Functions.shout("\udcff"));
        raises(IllegalArgumentException.class, "byteCount() argument",
            () -> Functions.byteCount("\udcff"));
    }

    public void slices() {
        equal(Functions.sum(new int[] {1, 2, 3}), 6L);
        equal(Functions.sum(MemorySegment.ofArray(new int[] {6})), 6L);
        equal(Functions.sum(new int[0]), 0L);
        byte[] source = {'a', 'b', 'c'}, target = new byte[3];
        Functions.copy(source, target);
        equal(target, source);
    }

    public void aBufferOfBoolIsChecked() {
        equal(Functions.countTrue(new boolean[] {true, false, true}), 2L);
        raises(IllegalArgumentException.class, "2 is not a valid bool",
            () -> Functions.countTrue(MemorySegment.ofArray(new byte[] {1, 2})));
    }

    public void overlappingSlicesAreRefused() {
        try (var arena = Arena.ofConfined()) {
            var view = arena.allocateFrom("abcd");
            raises(IllegalArgumentException.class, "`from` and `to` overlap",
                () -> Functions.copy(view.asSlice(0, 2), view.asSlice(1, 2)));
            Functions.copy(view.asSlice(0, 2), view.asSlice(2, 2));
            equal(view.getString(0), "abab");
        }
    }

    public void mutableReferences() {
        var number = new Ref<>(1);
        var text = new Ref<>("hey");
        Functions.increment(number, 2);
        Functions.exclaim(text);
        equal(List.of(number.get(), text.get()), List.of(3, "hey!"));
    }

    public void oneCellIsNeverTwoMutableReferences() {
        var number = new Ref<>(1);
        raises(IllegalArgumentException.class, "overlap", () -> Functions.swap(number, number));
    }

    public void awkwardNames() {
        equal(Functions.mix(1, 2, 4, 8), 15);
        equal(Functions.match(1, 2, 0, 3), 6);
    }
}
