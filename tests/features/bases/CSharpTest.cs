using Bases;
using static Bases.Functions;
using static Check;
using File = Bases.File;

namespace Tests.bases;

public class CSharpTest {
    public CSharpTest() => Eventually(() => File.Alive == 0);

    private class Own : File {
        public override string Read() => base.Read() + "!";
        public override int Write(string text) => base.Write(text) * Pending();
    }

    public void AConversionFindsEachBase() {
        using var both = new Amphibian();
        Equal((TagOf(both), WheelsOf(both)), (11, 33));
    }

    public void AClassHasTheMembersOfEveryBase() {
        var (both, file, box) = (new Amphibian { Tag = 1 }, new File { Queued = 7 }, new Box { Depth = 6 });
        Equal((both.Hull, both.Wheels, TagOf(both)), (22, 33, 1));
        Equal((file.Position(), file.Pending(), file.Write("ab")), (1, 7, 2));
        Equal((box.Width_, box.Doubled(), DepthOf(box)), (4, 12, 6));
    }

    public void AnObjectComesBackAsItselfThroughAnyBase() {
        var both = new Amphibian();
        IsTrue(AsAsset(both) is Amphibian && AsAsset(both) == both && both.Equals(AsCar(both)));
    }

    public void TheMethodsOfEveryBaseAreOverridden() {
        var own = new Own();
        Equal((ReadFrom(own), WriteTo(own), own.AsWriter().Write("a")), ("read!", 8, 2));
        IsTrue(ReferenceEquals(SameWriter(own)!.As<Own>(), own));
    }

    public void AnotherBaseKeepsTheSubclassAliveButNotOpen() {
        Writer writer = Apart(() => new Own().AsWriter());
        Collect();
        Collect();
        Equal(WriteTo(writer), 8);
        writer.As<File>()!.Dispose();
        Equal(File.Alive, 0);
    }

    private class Duck : Amphibian;

    public void ASubclassWithAVirtualBase() {
        var own = new Duck();
        Equal((TagOf(own), WheelsOf(own), ReferenceEquals(AsAsset(own), own)), (11, 33, true));
    }

    private class Heavy : Both {
        public override int Weight() => base.Weight() + 5;
    }

    private class Tall : Both {
        public override int Height() => 9;
    }

    public void TheBaseInADiamondIsTheSideThatOverrides() =>
        Equal((Weigh(new Both()), Weigh(new Heavy()), Weigh(new Tall())), (23, 73, 29));

    public void AResultIsCastToItsMostDerivedBoundType() {
        using (Writer file = OpenWriter(true)!, unlisted = OpenUnlisted()!) {
            Equal((file.As<File>()!.Read(), file.As<Reader>()!.Position()), ("read", 1));
            Equal((unlisted.As<File>()!.Write(""), File.Alive), (-1, 2));
        }
        Equal(File.Alive, 0);
    }

    public void CastsAreChecked() {
        IsTrue(OpenWriter(false)!.As<File>() is null && new Writer().As<Reader>() is null);
        IsTrue(new File().As<Own>() is null && new Depth().As<Box>() is null);
    }

    public void AnAddressComesBackAsItsObject() {
        using File own = new Own(), file = new();
        Equal(PendingAt((nuint)file.NativeAddress), 2);
        Equal(NativeObject.UnsafeBorrow<File>(file.NativeAddress), file);
        IsTrue(ReferenceEquals(NativeObject.UnsafeBorrow<File>(own.NativeAddress), own));
        Raises<ArgumentException>("has an owner", () => NativeObject.UnsafeAdopt<File>(file.NativeAddress));
        Equal(NativeObject.UnsafeBorrow<File>(0), null);
    }

    public void AnAddressIsBorrowedOrOwned() {
        nint address = (nint)NewFileAddress();
        using (var borrowed = NativeObject.UnsafeBorrow<File>(address)!) borrowed.Queued = 9;
        Equal(File.Alive, 1);
        using (var owned = NativeObject.UnsafeAdopt<File>(address)!) Equal(owned.Pending(), 9);
        Equal(File.Alive, 0);
    }
}
