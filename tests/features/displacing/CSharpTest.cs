using System.Runtime.CompilerServices;
using Displacing;
using static Check;
using static Displacing.Functions;

namespace Tests.displacing;

public class CSharpTest {
    private static void IsDead(Func<object?> use) =>
        Raises<ObjectDisposedException>("if that is wrong, add the hint", () => use());

    public void TheElementsOfAVectorDieWhenTheyMayHaveMoved() {
        Action<Row>[] changes = [
            row => row.Add("c"),
            row => row.Remove(0),
            row => row.PopBack(),
            row => row.ClearAll(),
            row => new Row().CopyTo(row),
            row => new Row().Absorb(row),
        ];
        foreach (var change in changes) {
            using var row = new Row();
            row.Add("a");
            Item last = row.Add("b");
            row.ClearMarks();
            Equal((last.Name, row.At(1).Name), ("b", "b"));
            change(row);
            IsDead(() => last.Name);
        }
    }

    public void AKeySparesOnlyKeysOfItsOwnKind() {
        using var register = new Register();
        Item other = register.Add(1, "other")!;
        register.Add(2, "gone");
        Item gone = register.ByName("gone")!;
        register.Remove(2);
        Equal(other.Name, "other");
        IsDead(() => gone.Name);
    }

    public void ANewOwnedPartReplacesTheOld() {
        using var frame = new Frame();
        frame.SetItem(new Item { Name = "old" });
        Item old = frame.Item()!;
        frame.SetItem(new Item { Name = "new" });
        Equal(frame.Item()!.Name, "new");
        IsDead(() => old.Name);
    }

    public void AnObjectThatHasNoCopyIsMovedAndThenClosed() {
        using var frame = new Frame();
        frame.SetItem(new Item { Name = "moved" });
        Item item = frame.Item()!;
        Equal(Unframe(frame), "moved");
        Raises<ObjectDisposedException>("Frame.Item", () => frame.Item());
        Raises<ObjectDisposedException>("Item.Name", () => _ = item.Name);
    }

    public void AMovedArgumentMayBeLeftToItsDefault() {
        using var frame = new Frame();
        IsTrue(IsEmpty() && IsEmpty(frame));
        Raises<ObjectDisposedException>("closed", () => frame.Item());
    }

    public void AnObjectDiesWithThoseThatItWasMadeFrom() {
        foreach (bool byStruct in new[] { true, false }) {
            foreach (bool fetchedAgain in new[] { true, false }) {
                using var world = new World();
                [MethodImpl(MethodImplOptions.NoInlining)]
                Joint Join(Body a, Body b) =>
                    (byStruct ? world.CreateJoint(new() { A = a, B = b }) : world.MakeLink(a, b))!;
                Body a = world.CreateBody()!, b = world.CreateBody()!, c = world.CreateBody()!;
                Joint? joint = Join(a, b);
                Joint other = Join(a, c);
                if (fetchedAgain) {
                    joint = null;
                    Collect();
                    joint = world.FirstJoint()!;
                }
                world.DestroyBody(b);
                Equal(other.Mass(), 2);
                IsDead(() => joint.Mass());
            }
        }
    }

    public void AnObjectThatWasBuiltAroundABorrowDiesWithIt() {
        using var world = new World();
        Body body = world.CreateBody()!, twin = new(body);
        Scale scale = new(body), second = new(scale);
        world.DestroyBody(body);
        Equal(twin.Mass, 1);
        IsDead(() => scale.Mass());
        IsDead(() => second.Mass());
    }

    public void ClearingReachesASelectionAndWhatACursorGave() {
        using var world = new World();
        world.CreateBody();
        Selection selection = world.Select();
        var cursor = new Cursor(world);
        Body body = cursor.Body()!;
        world.Clear();
        IsDead(() => selection.Mass());
        IsDead(() => body.Mass);
        world.CreateBody();
        Equal(cursor.Body()!.Mass, 1);
    }

    public void AResultThatOwnsWhatItPointsAtOutlivesItsGiver() {
        Statue statue;
        using (var world = new World()) {
            world.CreateBody();
            statue = world.Sculpt();
            world.Clear();
        }
        Equal(statue.Mass(), 1);
    }

    public void EqualViewsAreOneObject() {
        using var plant = new Plant();
        Branch first = plant.Stem().Grow(1), second = plant.Stem().Grow(2);
        Branch alias = plant.Stem().Child(1), leaf = second.Grow(3);
        plant.Stem().RemoveChild(first);
        IsDead(() => alias.Id());
        Equal(leaf.Id(), 3);
        plant.Stem().Child(2).RemoveChildren();
        IsDead(() => leaf.Id());
        Equal(second.Id(), 2);
    }
}
