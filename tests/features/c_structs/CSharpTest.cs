using CStructs;
using static CStructs.Functions;
using static Check;

namespace Tests.c_structs;

public class CSharpTest {
    public void StructsByValue() => Equal(Swapped(new(1, 2)), new Pair { Class = 2, New = 1 });

    public void APointerFieldKeepsItsText() {
        using var line = new StatLine();
        Equal(line.Title, null);
        line.Title = new string('x', 40);
        line.Range = line.Range with { New = 1 };
        line.Options_ = new() { Verbose = true };
        Collect();
        Equal((Functions.StatLine(line), line.Title), (42, new string('x', 40)));
    }

    public void ACEnumTakesAnIntegerToo() =>
        Equal((ModeBits(ModeRead | ModeWrite), ModeBits((Mode)2)), (3, 2));

    public void AnInlineFunctionBehindAMacro() => Equal(Triple(2), 6);

    public void NamesThatTheShimOrTheStandardLibraryHas() => Equal((Div(1, 4), Size), (0.25, 8));

    public void AnUnnamedEnumInAStructHasTheFilesScope() =>
        Equal(new Token(kind: TokenWord).Kind, 1u);
}
