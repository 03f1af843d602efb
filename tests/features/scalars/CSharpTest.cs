using System.Numerics;
using static Check;
using static Scalars.Functions;

namespace Tests.scalars;

public class CSharpTest {
    private static void KeepsItsRange<T>(Func<T, T> same)
        where T : IBinaryInteger<T>, IMinMaxValue<T> {
        T[] values = [T.MinValue, T.Zero, T.MaxValue];
        Elements(values.Select(same), values);
    }

    public void IntegersHaveExactTypes() {
        KeepsItsRange<sbyte>(SameI8);
        KeepsItsRange<byte>(SameU8);
        KeepsItsRange<short>(SameI16);
        KeepsItsRange<ushort>(SameU16);
        KeepsItsRange<int>(SameI32);
        KeepsItsRange<uint>(SameU32);
        KeepsItsRange<long>(SameI64);
        KeepsItsRange<ulong>(SameU64);
    }

    public void PlatformWidths() {
        KeepsItsRange<long>(SameLong);
        KeepsItsRange<nuint>(SameSize);
    }

    public void Floats() {
        Equal((SameFloat(0.5f), SameDouble(0.1), SameDouble(3)), (0.5f, 0.1, 3));
        Equal(SameFloat(float.PositiveInfinity), float.PositiveInfinity);
        IsTrue(float.IsNaN(SameFloat(float.NaN)));
    }

    public void BoolCharAndAddress() {
        Equal((Negate(false), Negate(true)), (true, false));
        Equal(NextLetter('a'), 'b');
        Equal(SameAddress(4096), 4096);
        var refusal = Raises<ArgumentOutOfRangeException>("one byte", () => NextLetter('é'));
        Equal(refusal.ParamName, "letter");
    }

    public void ManyArguments() =>
        Equal(SumOfMany(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14), 105);

    public void AnArgumentHasItsName() => Equal(SameI32(value: 4), 4);
}
