package tests;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Assertions. */
public final class Check {
    private Check() {}

    public static void isTrue(boolean claim) {
        if (!claim) throw new AssertionError("it is false");
    }

    /** Arrays are compared by their elements, and numbers must have the same type. */
    public static void equal(Object actual, Object expected) {
        if (Objects.deepEquals(actual, expected)) return;
        throw new AssertionError(
            "not equal: " + Arrays.deepToString(new Object[] {actual, expected}));
    }

    /** Gives what was thrown, which must be of just this class and have this in its message. */
    public static <T extends Throwable> T raises(Class<T> type, String message, Runnable action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            if (thrown.getClass() == type
                && String.valueOf(thrown.getMessage()).contains(message)) {
                return type.cast(thrown);
            }
            throw new AssertionError("expected " + type.getName() + " with: " + message, thrown);
        }
        throw new AssertionError("nothing was thrown");
    }

    /** Whether a class has a public method of this name. */
    public static boolean hasMethod(Class<?> type, String name) {
        return Arrays.stream(type.getMethods()).anyMatch(method -> method.getName().equals(name));
    }

    public record Ending(int status, String printed) {}

    /** Runs a static method of a library's tests in a process of its own, which must end soon. */
    public static Ending inChild(String library, String method) {
        var command = new ArrayList<>(List.of("timeout", "-sKILL", "60"));
        var self = ProcessHandle.current().info();
        command.add(self.command().orElseThrow());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(
            List.of("-cp", System.getProperty("java.class.path"), "tests.Runner", library, method));
        try {
            Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
            String printed = new String(child.getInputStream().readAllBytes());
            return new Ending(child.waitFor(), printed);
        } catch (IOException | InterruptedException cause) {
            throw new AssertionError(cause);
        }
    }

    /** Collects until something holds. Asking must call the library, which then frees objects. */
    public static void eventually(BooleanSupplier claim) {
        for (long end = System.nanoTime() + 60_000_000_000L; !claim.getAsBoolean(); collect()) {
            if (System.nanoTime() > end) throw new AssertionError("it never came true");
        }
    }

    /** Collects until `drain` has given as much as is expected, which must then be just that. */
    public static void awaitLog(Supplier<String> drain, String expected) {
        var log = new StringBuilder();
        collect();
        eventually(() -> log.append(drain.get()).length() >= expected.length());
        equal(log.toString(), expected);
    }

    /** Collects, and gives the collector's threads a moment to report what they found. */
    public static void collect() {
        System.gc();
        java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
    }
}
