using Constants;
using static Check;
using static Constants.Functions;

namespace Tests.constants;

public class CSharpTest {
    public void Macros() {
        Equal((Functions.Version, Mask, Ratio), (314, ulong.MaxValue, 0.25f));
        Equal((Greeting, Separator), ("grüß dich \"*/\\", ','));
        Equal((N, U), (4, 5));
        Equal(DefaultLevel, Level.High);
    }

    public void Constants() {
        Equal((KLeast, KEndless), (long.MinValue, double.PositiveInfinity));
        Equal((KName, Page.KRows, KEnabled), ("name", 25, true));
        Equal(KMotto, "made at run time");
        IsTrue(!typeof(Functions).GetProperty(nameof(KMotto))!.CanWrite);
    }

    public void VariablesAreLive() {
        Counter += 1;
        Page.Printed = 12;
        Equal((ReadCounter(), Page.ReadPrinted(), Page.Printed), (6, 12, 12));
    }
}
