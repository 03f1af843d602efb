using Enums;
using static Check;
using static Enums.Functions;

namespace Tests.enums;

public class CSharpTest {
    public void ValuesAreExact() {
        Equal(((ulong)Grant.Root, (int)Gear.Reverse, (int)Gear.Top), (1UL << 63, -1, 4));
        IsTrue(IsRoot(Grant.Root) && !IsRoot(Grant.View));
        Equal(SameGear(Gear.Reverse), Gear.Reverse);
    }

    public void UnscopedEnumeratorsAlsoStandOutside() {
        Equal((Bold, Strong), (Style.Bold, Style.Bold));
        Equal((new Lamp().State_, Lamp.On), (Lamp.State.On, Lamp.State.On));
        Equal(KUnnamed, 9);
        IsTrue(!HasMember(typeof(Functions), "Root"));
    }

    public void UnlistedValuesAreKept() {
        Equal(AllStyles(), (Style)7);
        Equal(StyleBits(Bold | Underlined), 5);
        Equal(NextId((Id)41), (Id)42);
        Equal(Enum.GetUnderlyingType(typeof(Gear)), typeof(sbyte));
    }

    public void AnEnumIsItsOwnType() {
        var parameters = typeof(Functions).GetMethod("SameGear")!.GetParameters();
        Elements(parameters.Select(each => each.ParameterType), [typeof(Gear)]);
    }

    public void MembersGoToTextAndBack() =>
        Equal(Enum.Parse<Lamp.State>(Lamp.On.ToString()), Lamp.On);
}
