package tests.collecting;

import static collecting.Functions.*;
import static tests.Check.*;

import collecting.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

public class JavaTest {
    private static void allIsDestroyedSoundly() {
        eventually(() -> alive() == 0);
        equal(faults(), "");
    }

    /** Runs each number of tasks at once, while another thread collects. */
    private static void underACollector(ExecutorService threads, int count, IntConsumer task) {
        var done = new AtomicBoolean();
        Thread.ofPlatform().daemon().start(() -> {
            while (!done.get()) {
                System.gc();
                LockSupport.parkNanos(5_000_000);
            }
        });
        try (threads) {
            var tasks = IntStream.range(0, count).mapToObj(
                i -> CompletableFuture.runAsync(() -> task.accept(i), threads));
            tasks.toList().forEach(CompletableFuture::join);
        } finally {
            done.set(true);
        }
        allIsDestroyedSoundly();
    }

    /** The trunk and the leaf are both unreachable during the last call, but for that call. */
    private static void useAndDrop(int microseconds) {
        new Trunk().grow().work(microseconds);
    }

    public void aMillionObjectsAreEachDestroyedOnceAndInOrder() {
        long before = made();
        underACollector(Executors.newSingleThreadExecutor(), 1, task -> {
            tieToThisThread(true);
            for (int i = 0; i < 500_000; i++) useAndDrop(0);
            allIsDestroyedSoundly();
            tieToThisThread(false);
        });
        equal(made() - before, 1_000_000L);
    }

    public void noOtherThreadDestroysWhatALongCallUses() {
        underACollector(Executors.newFixedThreadPool(3), 3, task -> {
            var trunk = new Trunk();
            for (int i = 0; i < 100_000; i++) {
                boolean lingers = task == 0 && i % 20_000 == 19_999;
                trunk.grow();
                trunk.work(lingers ? 150_000 : 0);
                useAndDrop(lingers ? 150_000 : 0);
            }
        });
    }

    public void virtualThreads() {
        underACollector(Executors.newVirtualThreadPerTaskExecutor(), 5000, task -> {
            try (var trunk = new Trunk()) {
                Thread.yield();
                trunk.grow().close();
                Thread.yield();
                var closed = new Trunk();
                closed.close();
                raises(IllegalStateException.class, "Trunk.work(): the object is closed",
                    () -> closed.work(0));
                useAndDrop(0);
            }
        });
    }

    public void virtualThreadsThatMoveBetweenCarriers() {
        underACollector(Executors.newVirtualThreadPerTaskExecutor(), 8, task -> {
            var trunk = new Trunk();
            for (int round = 0; round < 300; round++) {
                for (int i = 0; i < 100; i++) trunk.grow();
                Thread.yield();
                trunk.work(500);
            }
        });
    }

    public void anIdleThreadsGarbageIsStillFreed() {
        try (var idle = Executors.newSingleThreadExecutor()) {
            CompletableFuture.runAsync(() -> useAndDrop(0), idle).join();
            allIsDestroyedSoundly();
        }
    }

    public void threadsMayRaceToClose() {
        var trunks = IntStream.range(0, 50_000).mapToObj(i -> new Trunk()).toList();
        underACollector(Executors.newFixedThreadPool(2), 2, task -> trunks.forEach(Trunk::close));
    }

    public void memoryIsBoundedThoughNothingIsClosed() {
        for (int i = 0; i < 3000; i++) new Load();
        for (int i = 0; i < 3000; i++) new Load(new Load.Size(1024));
        isTrue(Load.mostAtOnce() < 500);
    }
}
