using Defaults;
using static Check;
using static Defaults.Functions;

namespace Tests.defaults;

public class CSharpTest {
    public void CppSuppliesDefaults() {
        Equal((new Pager().Lines(), new Pager().Lines(3), new Pager(2).Lines()), (26, 4, 24));
        Equal((Greet(), Greet("me")), ("you!", "me!"));
    }

    public void ADefaultIsEvaluatedAtEachCall() => Equal(Serve() + 1, Serve());

    public void ANamedArgumentMaySkipAConstantDefault() {
        Equal(new Pager().Lines(side: Pager.Front), 25);
        var serve = typeof(Functions).GetMethod("Serve", [typeof(int), typeof(int)])!;
        IsTrue(!serve.GetParameters()[0].IsOptional);
    }

    public void ANullDefaultAllowsNull() {
        Equal((HasPager(), HasPager(null), HasPager(new Pager())), (false, false, true));
        Equal((HasHook(), HasHook(null)), (false, false));
        Elements(typeof(Nothing).GetConstructors(), []);
    }

    public void ReflectionReadsTheSignature() {
        var lines = typeof(Pager).GetMethod("Lines", [typeof(int), typeof(Pager.Side)])!;
        Elements(lines.GetParameters().Select(each => each.Name), ["rows", "side"]);
    }
}
