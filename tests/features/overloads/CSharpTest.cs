using Overloads;
using static Check;
using static Overloads.Functions;

namespace Tests.overloads;

public class CSharpTest {
    public void OverloadsRankByValue() {
        char[] kinds = [Kind(1.5), Kind(1), Kind(true), Kind(Suit.Club), Kind(1L << 40)];
        Equal(new string(kinds), "dibsl");
        Equal((Kind(1UL << 63), Kind(1.5f), Kind(1, 2)), ('u', 'f', '2'));
    }

    public void TheOneWithALengthHasTheName() =>
        Equal((Measure("a\0b"), MeasureConstCharPtr("ab")), (3, -1));

    public void OneImplicitConversion() {
        using var box = new Box { Width = 2.5 };
        Equal((InMeters(3), box.Width.Value, InFeet(new Feet(2))), (3, 2.5, 2));
        IsTrue(!HasMember(typeof(Feet), "op_Implicit"));
    }

    public void ConstPicksTheConstOverload() =>
        Equal((new Box().Which(), new Box().AsConst()!.Which()), (1, 2));
}
