package tests.rust_errors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tests.Check.*;

import java.nio.file.Path;
import java.util.List;
import rust_errors.*;

public class JavaTest {
    public void okIsTheValue() {
        equal(new Port("80").get0(), 80);
        equal(Functions.withdraw(5, 3), 2L);
        equal(Functions.withBox("7"), 7);
    }

    public void eachVariantIsADerivedClass() {
        var digit = raises(ParseError.BadDigit.class, "bad digit at 1", () -> new Port("8x"));
        equal(List.of(digit.getPosition(), digit.getText()), List.of(1L, "8x"));
        isTrue(digit.isSyntax());
        var large =
            raises(ParseError.TooLarge.class, "70000 is too large", () -> new Port("70000"));
        equal(large.getClass().getSuperclass(), ParseError.class);
        equal(large.get0(), 70000L);
    }

    public void withoutDisplayTheMessageIsDebug() {
        equal(
            raises(Overdrawn.class, "Overdrawn { by: 2 }", () -> Functions.withdraw(3, 5)).getBy(),
            2L);
    }

    public void otherErrorsAreNativeExceptions() {
        raises(NativeException.class, "plain words", Functions::withString);
        raises(NativeException.class, "invalid digit", () -> Functions.withBox("x"));
        raises(NativeException.class, "disk on fire", Functions::withIo);
    }

    /** A program of its own, since Java can't capture what native code prints. */
    static final class Panics {
        public static void main(String[] arguments) {
            raises(Panic.class, "divide by zero", () -> Functions.divide(1, 0));
            raises(Panic.class, "without a message", Functions::panicWithNumber);
            new Bomb().close();
        }
    }

    public void aPanicIsThrownAndNotPrinted() throws Exception {
        var java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var builder = new ProcessBuilder(java, "--enable-native-access=ALL-UNNAMED", "-cp",
            System.getProperty("java.class.path"), Panics.class.getName());
        // The JVM would announce these.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        var process = builder.redirectErrorStream(true).start();
        equal(new String(process.getInputStream().readAllBytes(), UTF_8), "");
        equal(process.waitFor(), 0);
    }
}
