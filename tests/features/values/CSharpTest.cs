using Values;
using static Check;
using static Values.Functions;

namespace Tests.values;

public class CSharpTest {
    public void AStructIsItsFields() {
        var pair = new Pair(200, 3);
        pair.Swap();
        Equal(pair, new Pair { Small = 3, Large = 200 });
        Equal($"{pair}", "Pair { Small = 3, Large = 200 }");
        Equal((pair.Sum(), pair.GetLargeCopy()), (203, 200));
    }

    public void AStructInAStructLiesInIt() {
        var frame = new Frame(Frame.Right, true);
        frame.Pairs[1].Large = 20;
        frame.Pairs[1].Swap();
        frame.Grid[1][2] = 300;
        Equal(LastOf(frame), 321);
        IsTrue(new Frame(frame) == frame && frame != new Frame(Frame.Right, true));
    }

    public void EitherMayBeNull() {
        int count = 0;
        Equal(
            (IsGiven(), IsGiven(null, ref count), IsGiven(new Pair(), null)), (false, false, true));
        Equal(count, 1);
    }

    public void ArraysOfStructs() {
        Pair[] pairs = Samples()!;
        SwapAll(pairs.AsSpan(1));
        Elements(pairs, [new Pair(1, 2), new Pair(4, 3)]);
    }

    public void VariablesAreLive() {
        Origin = Origin with { Small = 2 };
        Equal((Origin, Unit), (new Pair(2, 6), new Pair(1, 1)));
    }

    public void AKeptStructIsLiveBothWays() {
        var (meter, pair) = (new Meter(), new Ref<Pair>());
        meter.Attach(pair);
        pair.Value = new(0, 0.5);
        Equal((meter.Read(), pair.Value.Small), (0.5, (byte)1));
        Collect();
        Equal(meter.Read(), 1.5);
    }

    public void AViewEndsWithItsObject() {
        var meter = new Meter();
        Ref<Pair> limit = meter.Limit();
        limit.Value = new(3, 0);
        Pair copy = meter.GetLimit();
        meter.Dispose();
        Equal(copy.Small, (byte)3);
        Raises<ObjectDisposedException>("closed", () => _ = limit.Value);
        Raises<ObjectDisposedException>("closed", () => _ = meter.Own);
    }

    public void GettersGiveTheirOwnTypes() =>
        Equal((new Meter().Ticks(), new Meter().Widened()), (4000000000u, 4000000000L));

    public void AnOddLayoutMakesAnObject() {
        Packed[] items = PackedSamples()!;
        IncrementAll(items);
        Equal((items[0].Value, items[1].Value), (3u, 7u));
        items[1].Dispose();
        Raises<ObjectDisposedException>("'items' is closed", () => IncrementAll(items));
    }

    public void AKeptBufferStaysPinnedUntilItIsReplaced() {
        var stream = new Values.Stream();
        WeakReference watcher = Task.Run(() => {
            var buffer = new byte[2];
            stream.SetNextOut(buffer);
            return new WeakReference(buffer);
        }).Result;
        Collect();
        stream.Put(7);
        Equal(Task.Run(() => ((byte[])watcher.Target!)[0]).Result, (byte)7);
        stream.SetNextOut(null);
        Eventually(() => !watcher.IsAlive);
    }

    public void AKeptCellHasOneAddress() {
        var (scale, factor, other) = (new Scale(), new Ref<double>(2), 2.0);
        scale.Define(factor);
        IsTrue(scale.Has(factor) && !scale.Has(ref other));
    }
}
