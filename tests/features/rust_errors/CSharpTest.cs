using System.Runtime.InteropServices;
using RustErrors;
using static Check;
using static RustErrors.Functions;

namespace Tests.rust_errors;

public class CSharpTest {
    public void OkIsTheValue() =>
        Equal(((int)new Port("80")._0, Withdraw(5, 3), WithBox("7")), (80, 2u, 7));

    public void EachVariantIsADerivedClass() {
        var bad = Raises<ParseError.BadDigit>("bad digit at 1", () => new Port("8x"));
        Equal((bad.Position, bad.Text, bad.IsSyntax()), (1u, "8x", true));
        var large = Raises<ParseError.TooLarge>("70000 is too large", () => new Port("70000"));
        Equal((large.GetType().BaseType, large._0), (typeof(ParseError), 70000u));
    }

    public void WithoutDisplayTheMessageIsDebug() =>
        Equal(Raises<Overdrawn>("Overdrawn { by: 2 }", () => Withdraw(3, 5)).By, 2u);

    public void OtherErrorsAreNativeExceptions() {
        Raises<NativeException>("plain words", WithString);
        Raises<NativeException>("invalid digit", () => WithBox("x"));
        Raises<NativeException>("disk on fire", () => WithIo());
    }

    public void APanicIsThrownAndNotPrinted() {
        string printed = StandardErrorOf(() => {
            Raises<Panic>("divide by zero", () => Divide(1, 0));
            Raises<Panic>("without a message", PanicWithNumber);
            new Bomb().Dispose();
        });
        Equal(printed, "");
    }

    /// <summary>Redirects the descriptor, since native code doesn't write to the console.</summary>
    private static string StandardErrorOf(Action action) {
        [DllImport("libc")] static extern int dup(int descriptor);
        [DllImport("libc")] static extern int dup2(int descriptor, int replaced);
        [DllImport("libc")] static extern int close(int descriptor);

        string path = Path.GetTempFileName();
        int saved = dup(2);
        try {
            using (var file = File.OpenHandle(path, access: FileAccess.Write)) {
                Equal(dup2((int)file.DangerousGetHandle(), 2), 2);
            }
            action();
            return File.ReadAllText(path);
        } finally {
            dup2(saved, 2);
            close(saved);
            File.Delete(path);
        }
    }
}
