package tests.sharing;

import static sharing.Functions.*;
import static tests.Check.*;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import sharing.*;

public class JavaTest {
    private static final List<IntFunction<Job>> MAKERS =
        List.of(id -> new Job(2 * id), id -> sharedJob(2 * id), Doubler::new);

    public JavaTest() {
        eventually(() -> Job.getAlive() == 0);
    }

    private static class Doubler extends Job {
        Doubler(int id) {
            super(id);
        }

        @Override
        public int run() {
            return 2 * super.run();
        }
    }

    private static WeakReference<Bell> fit(Door door, Door known) {
        var bell = new Bell() {
            @Override
            public int ring() {
                return known == null ? 7 : 8;
            }
        };
        door.fit(bell);
        return new WeakReference<>(bell);
    }

    private static void awaitCollection(WeakReference<?> watch) {
        eventually(() -> Job.getAlive() == 0 && watch.refersTo(null));
    }

    public void aKeptObserverLastsAsLongAsItsKeeper() {
        var door = new Door();
        var watch = fit(door, null);
        collect();
        equal(door.push(), 7);
        door = null;
        awaitCollection(watch);
    }

    public void anObserverThatRefersToItsKeeperIsFreedByClosing() {
        var door = new Door();
        var watch = fit(door, door);
        collect();
        equal(door.push(), 8);
        door.close();
        awaitCollection(watch);
    }

    public void aSubclassThatOnlyASharedPointerHolds() {
        var taxi = new Taxi();
        Tariff triple = new Tariff() {
            @Override
            public int price(int km) {
                return 3 * km;
            }
        };
        var watch = new WeakReference<>(triple);
        taxi.use(triple);
        triple = null;
        collect();
        equal(taxi.fare(5), 15);
        taxi.use(null);
        awaitCollection(watch);
        equal(taxi.fare(5), -1);
    }

    public void aUniquePointerMovesANativeObject() {
        var slot = new Slot();
        var job = new Job(3);
        slot.put(job);
        raises(IllegalStateException.class, "", job::run);
        try (Job taken = slot.take()) {
            equal(List.of(taken.run(), slot.run()), List.of(3, -1));
        }
        equal(Job.getAlive(), 0);
    }

    public void aSubclassThatOnlyAUniquePointerHolds() {
        var slot = new Slot();
        slot.put(new Doubler(4));
        collect();
        var watch = new WeakReference<>((Doubler) slot.peek());
        equal(slot.run(), 8);
        slot.put(null);
        equal(Job.getAlive(), 0);
        awaitCollection(watch);
    }

    public void aSubclassThatIsTakenBackIsOwnedAgain() {
        try (var job = new Doubler(4)) {
            try (var slot = new Slot()) {
                slot.put(job);
                raises(IllegalArgumentException.class, "give away", () -> new Slot().put(job));
                isTrue(slot.take() == job);
            }
            equal(List.of(job.run(), Job.getAlive()), List.of(8, 1));
        }
        equal(Job.getAlive(), 0);
    }

    public void aSubclassThatTheLibraryDestroyedThrows() {
        var job = new Doubler(4);
        try (var slot = new Slot()) {
            slot.put(job);
        }
        equal(Job.getAlive(), 0);
        raises(IllegalStateException.class, "destroyed by the library", job::run);
    }

    public void aSharedObjectLastsAsLongAsEitherSideHasIt() {
        for (var maker : MAKERS) {
            var pool = new Pool();
            pool.share(maker.apply(3));
            collect();
            equal(List.of(pool.run(), Job.getAlive()), List.of(6, 1));
            try (Job job = pool.get()) {
                pool.close();
                equal(List.of(job.run(), Job.getAlive()), List.of(6, 1));
            }
            eventually(() -> Job.getAlive() == 0);
        }
    }

    public void aWeakPointerFollowsTheObject() {
        for (var maker : MAKERS) {
            var pool = new Pool();
            try (Job job = maker.apply(1)) {
                pool.watch(job);
                collect();
                isTrue(pool.isWatching());
            }
            isTrue(!pool.isWatching());
        }
    }

    public void closingGivesUpOnlyTheHostsShare() {
        var pool = new Pool();
        try (var job = new Job(6)) {
            pool.share(job);
        }
        equal(pool.run(), 6);
        pool.share(null);
        equal(Job.getAlive(), 0);
    }

    public void aSharedOrBorrowedObjectIsNotGivenAway() {
        var slot = new Slot();
        raises(IllegalArgumentException.class, "give away", () -> slot.put(sharedJob(1)));
        slot.put(new Job());
        raises(IllegalArgumentException.class, "to share", () -> new Pool().share(slot.peek()));
    }

    public void smartPointersCrossAnOverride() {
        var given = new ArrayList<Job>();
        var factory = new Factory() {
            @Override
            public Job makeUnique(int id) {
                return new Doubler(id);
            }

            @Override
            public Job makeShared(int id) {
                return new Doubler(id);
            }

            @Override
            public void adopt(Job job) {
                given.add(job);
            }

            @Override
            public void join(Job job) {
                given.add(job);
            }
        };
        try (var slot = new Slot(); var pool = new Pool()) {
            fillSlot(factory, slot);
            fillPool(factory, pool);
            handOver(factory);
            collect();
            equal(List.of(slot.run(), pool.run(), Job.getAlive()), List.of(14, 16, 4));
            equal(given.stream().map(Job::run).toList(), List.of(1, 2));
        }
        given.clear();
        eventually(() -> Job.getAlive() == 0);
    }

    public void anObjectCanShareItself() {
        Session own = new Session() {
            @Override
            public int number() {
                return 2;
            }
        };
        equal(List.of(numberThroughSelf(new Session()), numberThroughSelf(own)), List.of(1, 2));
        isTrue(own.self() == own);
        var watch = new WeakReference<>(own);
        own = null;
        awaitCollection(watch);
    }

    public void anObserverThatRegistersItselfIsKept() {
        try (var door = new Door()) {
            new Chime(door) {
                @Override
                public int ring() {
                    return super.ring() + 1;
                }
            };
            collect();
            equal(door.push(), 6);
        }
    }
}
