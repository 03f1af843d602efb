using Inheritance;
using static Check;
using static Inheritance.Functions;

namespace Tests.inheritance;

public class CSharpTest {
    public void InheritanceIsReal() {
        using var square = new Square(2) { Name = "tile" };
        Shape shape = square;
        Equal((NameOf(square), shape.Area(), Depth(square), Depth(shape)), ("tile", 4, 2, 1));
    }

    public void AResultHasItsMostDerivedType() {
        Equal(MakeSquare(2)!.GetType(), typeof(Square));
        Equal(MakeSecret()!.GetType(), typeof(Square));
        IsTrue(MakeSecret() is Square { Side: 3 });
    }

    public void TwoWrappersOfOneObjectAreEqual() {
        using var square = new Square(1);
        IsTrue(Same(square) == square && square != new Square(1));
        Equal(Same(square)!.GetHashCode(), square.GetHashCode());
    }

    public void CastsAreCompiled() {
        using var both = new Amphibian();
        Equal((TagOf(both), WheelsOf(both), both.Hull), (11, 33, 22));
        both.AsCar().Tag = 12;
        Equal(both.Tag, 12);
    }

    public void AnAbstractClassHasNoConstructor() => Elements(typeof(Shape).GetConstructors(), []);
}
