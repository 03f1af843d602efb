using System.Diagnostics;

namespace Bench;

/// <summary>Times the kinds that the arguments name. With none, prints each kind's value.</summary>
static class Program {
    // Many short rounds, so that the best of them is likely to have run undisturbed.
    const int Rounds = 150, WarmUpCalls = 500;
    static readonly TimeSpan Round = TimeSpan.FromMilliseconds(10);
    static readonly TimeSpan WarmUp = TimeSpan.FromMilliseconds(600);

    static volatile int sink;

    /// <summary>Calls the loop often enough to reach the last tier, and sizes a round.</summary>
    static int CallsInRound(Kind kind) {
        var best = TimeSpan.MaxValue;
        for (var watch = Stopwatch.StartNew(); watch.Elapsed < WarmUp;) {
            long start = Stopwatch.GetTimestamp();
            sink = kind.Loop(WarmUpCalls);
            var taken = Stopwatch.GetElapsedTime(start);
            if (taken < best && taken > TimeSpan.Zero) best = taken;
        }
        return (int)Math.Ceiling(Round / best * WarmUpCalls);
    }

    static double Nanoseconds(Kind kind, int calls) {
        long start = Stopwatch.GetTimestamp();
        sink = kind.Loop(calls);
        // A round pays for its own garbage, or the best would be one that left it to another.
        GC.Collect(0);
        GC.WaitForPendingFinalizers();
        return Stopwatch.GetElapsedTime(start).TotalNanoseconds / calls;
    }

    static void Print(Kind kind, object value) =>
        Console.WriteLine($"{kind.Tool} {kind.Name} {value}");

    static void Main(string[] names) {
        Kind[] all = [.. Kinds<Bindwright>.All, .. Kinds<Swig>.All];
        if (names.Length == 0) {
            foreach (var kind in all) Print(kind, kind.Value());
            return;
        }
        var chosen = all.Where(kind => names.Contains(kind.Name)).OrderBy(kind => kind.Name);
        var sized = chosen.Select(kind => (kind, CallsInRound(kind))).ToArray();
        for (int round = 0; round < Rounds; round++) {
            foreach (var (kind, calls) in sized) Print(kind, Nanoseconds(kind, calls));
        }
    }
}
