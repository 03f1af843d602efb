using RustModules;
using static Check;
using static RustModules.Functions;

namespace Tests.rust_modules;

public class CSharpTest {
    private static IEnumerable<string?> Types =>
        typeof(Motor).Assembly.GetExportedTypes().Select(type => type.FullName);

    public void AReexportNamesWhatAPrivateModuleDefines() {
        Equal(Start(new Motor(90)), 90u);
        Elements(Types.Where(name => name!.Contains("Private")), []);
    }

    public void AGlobGivesWayToADeclaration() => Elements([Spread(), Shadowed()], [1, 2]);

    public void TwoPathsNameOneClass() =>
        Elements(Types.Where(name => name!.EndsWith(".Socket")), ["RustModules.Socket"]);

    public void OneNameInTwoModules() {
        using RustModules.Disk.Entry entry = Pick(RustModules.Net.Entry.Down);
        Equal(entry._0, 1);
    }

    public void ModulesNest() => Equal(RustModules.Net.Deep.Functions.Depth, 2);
}
