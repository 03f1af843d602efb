using System.Runtime.CompilerServices;
using Hinted;
using static Check;
using static Hinted.Functions;

namespace Tests.hinted;

public class CSharpTest {
    public void OwnedAndOut() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            Item? lent = new Shelf().Lend();
            int status = Open(out int version, out Item? opened);
            Equal((status, version, Item.Alive), (0, 2, 2));
            GC.KeepAlive(lent);
            GC.KeepAlive(opened);
        }
        Use();
        Eventually(() => Item.Alive == 0);
    }

    public void TakesAndDestroys() {
        using var shelf = new Shelf();
        using var item = new Item();
        shelf.Absorb(item);
        Raises<ObjectDisposedException>("moved", () => item.Value());
        Item inside = shelf.Peek()!;
        shelf.Scrap(inside);
        Raises<ObjectDisposedException>("destroyed", () => inside.Value());
        Equal(Item.Alive, 0);
    }

    public void Invalidates() {
        using var shelf = new Shelf();
        shelf.Absorb(new Item());
        var (item, note) = (shelf.Peek()!, shelf.GetNote()!);
        shelf.Reset();
        Equal(note.Text, "note");
        shelf.Step();
        Raises<ObjectDisposedException>("invalidated", () => _ = note.Text);
        IsTrue(item.Valid_);
    }

    public void RequiresAndBytes() {
        using var item = new Item();
        Elements<byte>(item.Value(), [0xff, 0]);
        item.Valid_ = false;
        Raises<InvalidOperationException>("requires store::Item::Valid", () => item.Value());
    }

    public void NullableLengthRenameAndSkip() {
        Equal((IsNull(null), Last([1, 2, 3]), Twice(4), Scale(4, 3)), (true, 3, 8, 12));
        IsTrue(!HasMember(typeof(Functions), "InternalA"));
        IsTrue(HasMember(typeof(Functions), "InternalB"));
    }

    public void BlockingLetsOtherThreadsRun() {
        var waiter = new Thread(Wait);
        waiter.Start();
        SpinWait.SpinUntil(IsWaiting);
        // This would never return if the call held up the collector.
        Collect();
        Wake();
        waiter.Join();
        IsTrue(!IsWaiting());
    }
}
