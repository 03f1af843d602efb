using Text;
using static Check;
using static Text.Functions;

namespace Tests.text;

public class CSharpTest {
    public void NulsSurvive() => Equal((Framed(), Twice("a\0")), ("p\0q", "a\0a\0"));

    public void TextIsUtf8() {
        Equal((Octets(""), Octets("é"), Octets("\U0001f680"), Octets([0xff])), (0u, 2u, 4u, 1u));
        Equal(Twice(new string('é', 1000)), new string('é', 2000));
        Equal(Consumed("gone"), "gone");
    }

    public void AResultThatIsNotUtf8NamesTheHint() {
        Raises<NativeException>("`bytes` hint", () => Latin1());
        Raises<NativeException>("is not UTF-8", () => Twice([.. "caf"u8, 0xe9]));
        Equal(Raises<ArgumentException>("surrogate", () => Twice("caf\udce9")).ParamName, "text");
    }

    public void AResultMayPointIntoAnArgument() {
        // The longer ones don't fit on the stack.
        foreach (int length in new[] { 100, 1000 }) {
            Equal(Tail("x" + new string('y', length)), new string('y', length));
            Equal(Longer("a", new string('b', length)), new string('b', length));
        }
    }

    public void CStrings() {
        Equal((CLength("héllo"), Answer(true), Answer(false)), (6u, "yes", null));
        Raises<ArgumentException>("CLength: argument 'text' has a NUL", () => CLength("a\0b"));
        Raises<ArgumentNullException>("'text' is null", () => CLength((string)null!));
    }
}
