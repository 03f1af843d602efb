package tests.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static tests.Check.*;

import java.util.List;
import java.util.stream.Stream;
import text.*;

public class JavaTest {
    public void nulsSurvive() {
        equal(Functions.framed(), "p\0q");
        equal(Functions.twice("a\0"), "a\0a\0");
    }

    public void textIsUtf8() {
        equal(Stream.of("", "é", "🚀").map(Functions::octets).toList(), List.of(0L, 2L, 4L));
        equal(Functions.octets(new byte[] {(byte) 0xff}), 1L);
        equal(Functions.twice("é".repeat(1000)), "é".repeat(2000));
        equal(Functions.consumed("gone"), "gone");
    }

    public void aResultThatIsNotUtf8NamesTheHint() {
        raises(NativeException.class, "bytes", Functions::latin1);
        raises(NativeException.class, "bytes", () -> Functions.twice("café".getBytes(ISO_8859_1)));
    }

    public void halfASurrogatePairIsRefused() {
        raises(
            IllegalArgumentException.class, "twice() argument", () -> Functions.twice("caf\udce9"));
    }

    public void aResultMayPointIntoAnArgument() {
        equal(Functions.tail("x"
                  + "y".repeat(100)),
            "y".repeat(100));
        equal(Functions.longer("a", "b".repeat(100)), "b".repeat(100));
    }

    public void cStrings() {
        equal(Functions.cLength("héllo"), 6L);
        equal(Functions.answer(true), "yes");
        equal(Functions.answer(false), null);
        raises(IllegalArgumentException.class, "cLength() argument 'text' has a NUL",
            () -> Functions.cLength("a\0b"));
        raises(NullPointerException.class, "cLength() argument 'text' is null",
            () -> Functions.cLength((String) null));
    }
}
