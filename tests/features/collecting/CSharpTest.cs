using Collecting;
using static Check;
using static Collecting.Functions;

namespace Tests.collecting;

public class CSharpTest {
    private static void AllIsDestroyedSoundly() {
        Eventually(() => Alive() == 0);
        Equal(Faults(), "");
    }

    private static Task OnAThread(Action action) =>
        Task.Factory.StartNew(action, TaskCreationOptions.LongRunning);

    /// <summary>Runs some tasks at once, while another thread collects.</summary>
    private static void UnderACollector(int count, Action<int> task) {
        var tasks = Enumerable.Range(0, count).Select(i => OnAThread(() => task(i)));
        Task all = Task.WhenAll(tasks);
        for (int round = 0; !all.Wait(2); round++) GC.Collect(round % 3);
        AllIsDestroyedSoundly();
    }

    /// <summary>Only the last call itself keeps the trunk and the leaf reachable.</summary>
    private static void UseAndDrop(int microseconds) => new Trunk().Grow()!.Work(microseconds);

    public void AMillionObjectsAreEachDestroyedOnceAndInOrder() {
        long before = Made();
        UnderACollector(1, _ => {
            TieToThisThread(true);
            for (int i = 0; i < 500_000; i++) UseAndDrop(0);
            AllIsDestroyedSoundly();
            TieToThisThread(false);
        });
        Equal(Made() - before, 1_000_000);
    }

    public void NoOtherThreadDestroysWhatALongCallUses() => UnderACollector(3, task => {
        var trunk = new Trunk();
        for (int i = 0; i < 100_000; i++) {
            int time = task == 0 && i % 20_000 == 19_999 ? 150_000 : 0;
            trunk.Grow();
            trunk.Work(time);
            UseAndDrop(time);
        }
    });

    public void TasksThatMoveBetweenThreads() => UnderACollector(4, _ => Task.Run(async () => {
        var trunk = new Trunk();
        for (int round = 0; round < 600; round++) {
            for (int i = 0; i < 100; i++) trunk.Grow();
            await Task.Yield();
            trunk.Work(500);
        }
    }).Wait());

    public void AnIdleThreadsGarbageIsStillFreed() {
        using Barrier meeting = new(2);
        Task idle = OnAThread(() => {
            UseAndDrop(0);
            meeting.SignalAndWait();
            meeting.SignalAndWait();
        });
        meeting.SignalAndWait();
        AllIsDestroyedSoundly();
        meeting.SignalAndWait();
        idle.Wait();
    }

    public void ThreadsMayRaceToDispose() {
        var trunks = Enumerable.Range(0, 50_000).Select(_ => new Trunk()).ToList();
        UnderACollector(2, _ => trunks.ForEach(trunk => trunk.Dispose()));
    }

    private sealed class Gardener(Trunk trunk) {
        public static volatile Trunk? Rescued;

        ~Gardener() => Rescued = trunk;
    }

    public void AFinalizerMayBringAnObjectBack() {
        OnAThread(() => _ = new Gardener(new Trunk())).Wait();
        Eventually(() => Gardener.Rescued is not null);
        Collect();
        Gardener.Rescued!.Work(0);
        Equal(Alive(), 1);
        Gardener.Rescued = null;
        AllIsDestroyedSoundly();
    }

    public void MemoryIsBoundedThoughNothingIsDisposed() {
        for (int i = 0; i < 3000; i++) _ = new Load();
        for (int i = 0; i < 3000; i++) _ = new Load(new Load.Size(1024));
        IsTrue(Load.MostAtOnce() < 500);
    }
}
