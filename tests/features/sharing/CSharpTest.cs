using Sharing;
using static Check;
using static Sharing.Functions;

namespace Tests.sharing;

public class CSharpTest {
    private static readonly Func<int, Job>[] Makers =
        [id => new Job(2 * id), id => SharedJob(2 * id)!, id => new Doubler(id)];

    public CSharpTest() => Eventually(() => Job.Alive == 0);

    private class Doubler(int id, object? holder = null) : Job(id) {
        public object? Holder => holder;
        public override int Run() => 2 * base.Run();
    }

    private class OwnBell(Door? door) : Bell {
        public override int Ring() => door is null ? 7 : 8;
    }

    private class OwnDoor : Door;

    /// <summary>It follows an object until that has gone for good.</summary>
    private static WeakReference Watch<T>(Func<T> make, Action<T> use) => Apart(() => {
        T made = make();
        use(made);
        return new WeakReference(made, trackResurrection: true);
    });

    private static void AwaitCollection(WeakReference watch) =>
        Eventually(() => Job.Alive == 0 && !watch.IsAlive);

    private static void CollectWell() {
        for (int i = 0; i < 4; i++) Collect();
    }

    public void AnObserverLastsAsLongAsItsKeeperEvenIfItRefersToThat() {
        foreach (var (isSubclass, refers) in new[] { (false, false), (false, true), (true, true) }) {
            AwaitCollection(Apart(() => {
                Door door = isSubclass ? new OwnDoor() : new Door();
                var watch = Watch(() => new OwnBell(refers ? door : null), door.Fit);
                CollectWell();
                Equal(door.Push(), refers ? 8 : 7);
                return watch;
            }));
        }
    }

    private class Triple : Tariff {
        public override int Price(int km) => 3 * km;
    }

    public void ASubclassThatOnlyASharedPointerHolds() {
        var taxi = new Taxi();
        var watch = Watch(() => new Triple(), taxi.Use);
        CollectWell();
        Equal(taxi.Fare(5), 15);
        taxi.Use(null);
        AwaitCollection(watch);
        Equal(taxi.Fare(5), -1);
    }

    public void AUniquePointerMovesANativeObject() {
        var (slot, job) = (new Slot(), new Job(3));
        slot.Put(job);
        Raises<ObjectDisposedException>("", () => job.Run());
        using (Job taken = slot.Take()!) Equal((taken.Run(), slot.Run()), (3, -1));
        Equal(Job.Alive, 0);
    }

    public void ASubclassThatOnlyAUniquePointerHolds() {
        var slot = new Slot();
        var watch = Watch(() => new Doubler(4), slot.Put);
        CollectWell();
        Equal((slot.Run(), Apart(() => slot.Peek() is Doubler)), (8, true));
        slot.Put(null);
        Equal(Job.Alive, 0);
        AwaitCollection(watch);
    }

    public void ASubclassThatIsTakenBackIsOwnedAgain() {
        using (var job = new Doubler(4)) {
            using (var slot = new Slot()) {
                slot.Put(job);
                Raises<ArgumentException>("give away", () => new Slot().Put(job));
                IsTrue(ReferenceEquals(slot.Take(), job));
            }
            Equal((job.Run(), Job.Alive), (8, 1));
        }
        Equal(Job.Alive, 0);
    }

    public void ASubclassThatTheLibraryDestroyedThrows() {
        var job = new Doubler(4);
        using (var slot = new Slot()) slot.Put(job);
        Equal(Job.Alive, 0);
        Raises<ObjectDisposedException>("destroyed by the library", () => job.Run());
    }

    public void ASharedObjectLastsAsLongAsEitherSideHasIt() {
        foreach (var make in Makers) {
            var pool = new Pool();
            Apart(() => pool.Share(make(3)));
            CollectWell();
            Equal((pool.Run(), Job.Alive), (6, 1));
            using (Job job = pool.Get()!) {
                pool.Dispose();
                Equal((job.Run(), Job.Alive), (6, 1));
            }
            Eventually(() => Job.Alive == 0);
        }
    }

    public void AWeakPointerFollowsTheObject() {
        foreach (var make in Makers) {
            var pool = new Pool();
            using (Job job = make(1)) {
                pool.Watch(job);
                CollectWell();
                IsTrue(pool.IsWatching());
            }
            IsTrue(!pool.IsWatching());
        }
    }

    public void DisposingGivesUpOnlyTheHostsShare() {
        var pool = new Pool();
        using (var job = new Job(6)) pool.Share(job);
        Equal(pool.Run(), 6);
        pool.Share(null);
        Equal(Job.Alive, 0);
    }

    public void ASharedOrBorrowedObjectIsNotGivenAway() {
        var slot = new Slot();
        Raises<ArgumentException>("give away", () => slot.Put(SharedJob(1)));
        slot.Put(new Job());
        Raises<ArgumentException>("to share", () => new Pool().Share(slot.Peek()));
    }

    public void CyclesThroughSmartPointersAreCollected() {
        Apart(() => {
            var (slot, pool) = (new Slot(), new Pool());
            Apart(() => slot.Put(new Doubler(1, slot)));
            Apart(() => pool.Share(new Doubler(2, pool)));
            CollectWell();
            Equal((slot.Run(), pool.Run(), Job.Alive), (2, 4, 2));
        });
        Eventually(() => Job.Alive == 0);
    }

    private class OwnFactory : Factory {
        public readonly List<Job> Given = [];
        public override Job MakeUnique(int id) => new Doubler(id);
        public override Job MakeShared(int id) => new Doubler(id);
        public override void Adopt(Job? job) => Given.Add(job!);
        public override void Join(Job? job) => Given.Add(job!);
    }

    public void SmartPointersCrossAnOverride() {
        Apart(() => {
            var (factory, slot, pool) = (new OwnFactory(), new Slot(), new Pool());
            FillSlot(factory, slot);
            FillPool(factory, pool);
            HandOver(factory);
            CollectWell();
            Equal((Job.Alive, slot.Run(), pool.Run()), (4, 14, 16));
            Elements(factory.Given.Select(job => job.Run()), [1, 2]);
        });
        Eventually(() => Job.Alive == 0);
    }

    private class OwnSession : Session {
        public override int Number() => 2;
    }

    public void AnObjectCanShareItself() => AwaitCollection(Watch(() => new OwnSession(), own => {
        Equal((NumberThroughSelf(new Session()), NumberThroughSelf(own)), (1, 2));
        IsTrue(ReferenceEquals(own.Self(), own));
    }));

    private class OwnChime(Door door) : Chime(door) {
        public override int Ring() => base.Ring() + 1;
    }

    public void AnObserverThatRegistersItselfIsKept() {
        using var door = new Door();
        Apart(() => { _ = new OwnChime(door); });
        CollectWell();
        Equal(door.Push(), 6);
    }
}
