using Aliasing;
using static Aliasing.Functions;
using static Check;

namespace Tests.aliasing;

public class CSharpTest {
    public void AResultKeepsTheMemoryThatItPointsInto() {
        var (last, larger) = (Last(new float[] { 1, 2, 3 })!, Larger(new(9), new(2)));
        var (cursor, highest) = (Cursor(new(7)), Highest([new(1, 2), new(3, 4)])!);
        Collect();
        Highest([new(), new()]);
        Equal((last.Value, larger.Value, cursor.Get(), highest.Value.X), (3, 9, 7, 3));
    }

    public void ArgumentsMayOverlap() {
        Vec v = new(1, 2), w = new(2, 3);
        Box box = new(v, v);
        Negate(ref v, ref v);
        Scale(ref w, ref w.X);
        box.Shift(ref box.Low);
        Equal((v.X, w, box.Low.X), (-1, new Vec(4, 6), 3));
    }

    public void AStructThatIsMoreThanItsBytes() {
        using var timer = new Aliasing.Timer();
        var (cache, register) = (new Cache(), new Register());
        timer.Start();
        Aliasing.Timer.Tick();
        register.Bump(5);
        Equal((timer.Ticks, cache.Next(), cache.Next(), register.Value), (1, 1, 2, 5));
    }

    public void ReferenceMembersAndConstViews() {
        var holder = new Holder();
        holder.Watch(new(holder.Origin));
        Equal((holder.Get().Value.Y, holder.Count().Value, holder.Seen()), (2, 5, 3));
    }

    public void AFieldInAnothersPadding() => IsTrue(new Tight { Padded = new() }.After);
}
