package tests.arrays;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tests.Check.*;

import arrays.*;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

public class JavaTest {
    public void aHintGivesAFixedLength() {
        var matrix = new float[16];
        Arrays.fill(matrix, 9);
        Functions.identity(matrix);
        equal(Arrays.copyOf(matrix, 6), new float[] {1, 0, 0, 0, 0, 1});
        var out = new byte[4];
        Functions.digest("a", out);
        equal(out, "aaaa".getBytes(UTF_8));
        equal(Functions.primes(), new int[] {2, 3, 5});
        raises(IllegalArgumentException.class, "'m'", () -> Functions.identity(new float[15]));
    }

    public void aHintLeavesTheLengthToTheCaller() {
        byte[] text = {'a', 'b', 'c', 0};
        Functions.upcase(text);
        equal(text, new byte[] {'A', 'B', 'C', 0});
    }

    public void anArrayIsNeverOneCell() {
        isTrue(Stream.of("indexed", "walked", "position")
                .noneMatch(name -> hasMethod(Functions.class, name)));
        raises(IllegalArgumentException.class, "unhinted() argument 'm' is an array",
            () -> Functions.unhinted(new Ref<>(0f)));
        var cell = new Ref<>(0);
        Functions.firstOnly(cell);
        equal(cell.get(), 7);
    }

    public void oneNumberBesideAnArrayIsACell() {
        var out = new byte[3];
        var position = new Ref<>(1L);
        Functions.encode(out, position);
        equal(out, new byte[] {0, 'x', 'x'});
        equal(position.get(), 3L);
        Ref<Double> low = new Ref<>(), high = new Ref<>();
        Functions.extremes(new double[] {2, 1, 3}, low, high);
        equal(List.of(low.get(), high.get()), List.of(1.0, 3.0));
    }

    public void textThatComesOutWithALengthEndsThere() {
        Ref<String> text = new Ref<>(), keyword = new Ref<>();
        Functions.peek(text, new Ref<>());
        equal(text.get(), "a\0b");
        Functions.keyword(0, keyword, new Ref<>());
        equal(keyword.get(), "SELECT");
    }

    public void anArrayOfObjectsIsNeverOneObject() {
        isTrue(Stream.of("match", "match_", "estimate")
                .noneMatch(name -> hasMethod(Store.class, name)));
        equal(new Store().repeat(new Span(), 3), 3);
    }

    public void aReferenceToAnArrayHasItsLength() {
        int[] numbers = {1, 2, 3}, rotated = new int[3];
        Functions.rotate(numbers, rotated);
        equal(rotated, new int[] {2, 3, 1});
        raises(IllegalArgumentException.class, "'to'", () -> Functions.rotate(numbers, new int[2]));
    }

    public void aCountedListOfTextsIsNeverOneText() {
        isTrue(!hasMethod(Functions.class, "launch"));
    }
}
