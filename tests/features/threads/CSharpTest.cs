using Threads;
using static Check;
using static Threads.Functions;

namespace Tests.threads;

public class CSharpTest {
    private static int Fail() => throw new FormatException("on purpose");

    private class Own(Action tick) : Listener {
        public Ticker? Ticker;
        public override void Tick(int count) => tick();
    }

    public void CallbacksArriveOnTheLibrarysThreads() {
        Thread own = Thread.CurrentThread;
        Equal(SumInParallel(4, i => Thread.CurrentThread == own ? 0 : i * i), 14);
    }

    public void CallbacksMayCallTheLibraryFromManyThreads() {
        var counts = Enumerable.Range(1, 3).AsParallel().AsOrdered();
        Elements(counts.Select(n => SumInParallel(n, i => SumInParallel(2, j => i + j))), [1, 4, 9]);
    }

    public static void FailsOnThreads() {
        RunOnThread(() => Fail());
        Equal((AskOnThread(() => 5), AskOnThread(Fail)), (5, -1));
    }

    public void AFailureWithNoCallToRaiseItIsReported() {
        var (status, printed) = InChild("threads", nameof(FailsOnThreads));
        Equal((status, printed.Split("FormatException: on purpose").Length - 1), (0, 2));
    }

    public static void DividesByZero() => SumInParallel(1, i => 1 / i);

    public void NoResultIsInvented() {
        var (status, printed) = InChild("threads", nameof(DividesByZero));
        IsTrue(status != 0 && printed.Contains("DivideByZero") && printed.Contains("`on_error` hint"));
    }

    public void ADestructorMayJoinAThreadThatIsCallingBack() {
        using (var ticker = new Ticker(new Own(() => Ticker.Living()))) ticker.WaitFor(2);
        Equal(Ticker.Living(), 0);
        Apart(() => new Ticker(new Own(() => Ticker.Living())).WaitFor(1));
        Eventually(() => Ticker.Living() == 0);
    }

    public void ACycleIsCollectedWhileItsThreadRuns() {
        var watch = Apart(() => {
            var listener = new Own(() => { });
            (listener.Ticker = new Ticker(listener)).WaitFor(1);
            return new WeakReference(listener, trackResurrection: true);
        });
        Eventually(() => Ticker.Living() == 0 && !watch.IsAlive);
    }

    public void AListenerMayDisposeWhatIsCallingIt() {
        var ticker = new TaskCompletionSource<Ticker>();
        ticker.SetResult(new Ticker(new Own(() => ticker.Task.Result.Dispose())));
        Eventually(() => Ticker.Living() == 0);
    }

    private static readonly SemaphoreSlim Called = new(0);
    private static Ticker? lasting;

    public static void JoinedThread() => (lasting = new Ticker(new Own(() => { }))).WaitFor(2);

    public static void DetachedThread() {
        CallForever(Called.Release);
        Called.Wait();
    }

    public static void StaticDestructor() => CallAtExit(() => Console.WriteLine("too late"));

    public static void StaticJoiner() {
        CallUntilExit(() => Called.Release());
        Called.Wait();
    }

    public static void BackgroundThread() {
        Task.Run(() => {
            while (true) RunOnThread(() => Called.Release());
        });
        Called.Wait();
    }

    public static void ExitingJoiner() {
        StaticJoiner();
        Environment.Exit(0);
    }

    public void CallbacksDuringShutdown() {
        Action[] endings =
            [JoinedThread, DetachedThread, StaticDestructor, StaticJoiner, BackgroundThread, ExitingJoiner];
        foreach (string ending in endings.Select(it => it.Method.Name)) {
            Equal((ending, InChild("threads", ending)), (ending, (0, "")));
        }
    }

    public void ACollectedObjectIsDestroyedByNoThreadOfItsOwn() {
        var queue = new Queue();
        Apart(() => { _ = new Poller(queue, _ => queue.Size()); });
        for (int i = 0; i < 10; i++, Thread.Sleep(20)) Collect();
        Eventually(() => Poller.Living() == 0);
    }
}
