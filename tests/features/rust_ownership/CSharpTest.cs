using System.Runtime.CompilerServices;
using RustOwnership;
using static Check;
using static RustOwnership.Functions;

namespace Tests.rust_ownership;

public class CSharpTest {
    /// <summary>Runs a test in a frame of its own, and then waits for its jars to go.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void DropsEveryJarOnce(Action test) {
        test();
        Eventually(() => Alive() <= 0);
        Collect();
        Equal((Alive(), Alive()), (0, 0));
    }

    public CSharpTest() => Eventually(() => Alive() <= 0);

    public void SelfByValueMoves() => DropsEveryJarOnce(() => {
        var jar = new Jar(2);
        Equal(jar.Doubled().Size(), 4u);
        Raises<ObjectDisposedException>("moved", () => jar.Size());
    });

    public void AnArgumentByValueMoves() => DropsEveryJarOnce(() => {
        Jar jar = new(2), other = new(3);
        jar.Absorb(other);
        Equal((jar.Size(), Alive()), (5u, 1));
        Raises<ObjectDisposedException>("'other'", () => jar.Absorb(other));
    });

    public void AnArgumentMovesEvenIfTheCallIsRefused() => DropsEveryJarOnce(() => {
        var jar = new Jar(1);
        Raises<ArgumentException>("utf-8", () => Label(jar, [0xff]));
        Raises<ObjectDisposedException>("moved", () => jar.Size());
    });

    public void OnlySharedReferencesMayAlias() => DropsEveryJarOnce(() => {
        var jar = new Jar(2);
        IsTrue(jar.SameSize(jar));
        Raises<ArgumentException>("overlap", () => jar.Pour(jar));
        Equal(jar.Size(), 2u);
    });

    public void AnObjectCannotMoveWhileTheCallBorrowsIt() => DropsEveryJarOnce(() => {
        Jar first = new(1), second = new(1);
        Raises<ArgumentException>("is another argument too", () => first.Absorb(first));
        Raises<ArgumentException>("is another argument too", () => Smash(second, second));
    });

    public void AFieldOverlapsItsStructButNotItsSibling() => DropsEveryJarOnce(() => {
        var shelf = new Shelf(new Jar(1), new Jar(2));
        shelf.Left.Pour(shelf.Right);
        Equal(shelf.Left.Size(), 3u);
        Raises<ArgumentException>("overlap", () => shelf.Fill(shelf.Right));
    });

    public void AFieldCannotMoveOutAndEndsWithItsStruct() => DropsEveryJarOnce(() => {
        var shelf = new Shelf(new Jar(1), new Jar(2));
        Jar left = shelf.Left;
        Raises<ArgumentException>("give away", () => left.Doubled());
        shelf.Clear();
        Raises<ObjectDisposedException>("Shelf::clear", () => left.Size());
    });
}
