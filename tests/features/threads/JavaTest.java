package tests.threads;

import static tests.Check.*;
import static threads.Functions.*;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import threads.*;

public class JavaTest {
    private final List<Throwable> unraised = new CopyOnWriteArrayList<>();
    private final RuntimeException failure = new ArithmeticException();

    public JavaTest() {
        Thread.setDefaultUncaughtExceptionHandler((thread, cause) -> unraised.add(cause));
    }

    private int fail() {
        throw failure;
    }

    private static Listener listener(IntConsumer tick) {
        return new Listener() {
            @Override
            public void tick(int count) {
                tick.accept(count);
            }
        };
    }

    public void callbacksArriveOnTheLibrarysThreads() {
        Thread own = Thread.currentThread();
        equal(sumInParallel(4, i -> Thread.currentThread() == own ? 0 : i * i), 14);
    }

    public void callbacksMayCallTheLibraryFromManyThreads() {
        var sums = IntStream.of(1, 2, 3).parallel().map(
            n -> sumInParallel(n, i -> sumInParallel(2, j -> i + j)));
        equal(sums.toArray(), new int[] {1, 4, 9});
    }

    public void aFailureWithNoCallToRaiseItIsReported() {
        runOnThread(this::fail);
        equal(List.of(askOnThread(() -> 5), askOnThread(this::fail)), List.of(5, -1));
        equal(unraised, List.of(failure, failure));
    }

    public static void dividesByZero() {
        sumInParallel(1, i -> 1 / i);
    }

    public void noResultIsInvented() {
        Ending ending = inChild("threads", "dividesByZero");
        isTrue(
            ending.status() != 0 && ending.printed().matches("(?s).*/ by zero.*`on_error` hint.*"));
    }

    public void aDestructorMayJoinAThreadThatIsCallingBack() {
        try (var ticker = new Ticker(listener(count -> Ticker.living()))) {
            ticker.waitFor(2);
        }
        equal(Ticker.living(), 0);
        new Ticker(listener(count -> Ticker.living())).waitFor(1);
        eventually(() -> Ticker.living() == 0);
        equal(unraised, List.of());
    }

    public void aListenerMayCloseWhatIsCallingIt() {
        var ticker = new CompletableFuture<Ticker>();
        Listener closer = listener(count -> ticker.join().close());
        var watch = new WeakReference<>(closer);
        ticker.complete(new Ticker(closer));
        closer = null;
        eventually(() -> Ticker.living() == 0 && watch.refersTo(null));
        equal(unraised, List.of());
    }

    private static Ticker lasting;

    public static void joinedThread() {
        (lasting = new Ticker(listener(count -> {}))).waitFor(2);
    }

    public static void detachedThread() {
        var called = new CompletableFuture<Integer>();
        callForever(() -> called.complete(1) ? 1 : 0);
        called.join();
    }

    public static void staticDestructor() {
        callAtExit(() -> System.out.println("too late"));
    }

    public static void staticJoiner() {
        var called = new CompletableFuture<Integer>();
        callUntilExit(() -> called.complete(1));
        called.join();
    }

    public static void daemonThread() {
        var called = new CompletableFuture<Integer>();
        Thread.ofPlatform().daemon().start(() -> {
            while (true) runOnThread(() -> called.complete(1));
        });
        called.join();
    }

    public static void exitingJoiner() {
        staticJoiner();
        System.exit(0);
    }

    public void callbacksDuringShutdown() {
        for (String ending :
            "joinedThread detachedThread staticDestructor staticJoiner daemonThread exitingJoiner"
                .split(" ")) {
            equal(List.of(ending, inChild("threads", ending)), List.of(ending, new Ending(0, "")));
        }
    }

    public void aCollectedObjectIsDestroyedByNoThreadOfItsOwn() {
        var queue = new Queue();
        new Poller(queue, given -> queue.size());
        for (int i = 0; i < 10; i++) collect();
        eventually(() -> Poller.living() == 0);
        equal(unraised, List.of());
    }
}
