using System.Runtime.InteropServices;
using RustValues;
using static Check;
using static RustValues.Functions;

namespace Tests.rust_values;

public class CSharpTest {
    public void Constants() {
        Equal((Limit, Floor, Ratio), (ulong.MaxValue, long.MinValue, 0.25f));
        Equal((Huge, Enabled), (double.PositiveInfinity, true));
        Equal(Greeting, "grüße, from a text of more than sixteen bytes");
    }

    public void NumbersHaveExactTypes() {
        Equal((Double(65535), Negate(true)), (131070u, false));
        var parameter = typeof(Functions).GetMethod("Double")!.GetParameters().Single();
        Equal(parameter.ParameterType, typeof(ushort));
    }

    public void Text() {
        Equal((Shout("é\0a"), Shout("")), ("É\0A", ""));
        Equal(ByteCount("é"), 2u);
        Equal(FirstWord("one two"), "one");
    }

    public void InvalidUtf8IsRefused() {
        Raises<ArgumentException>("utf-8", () => Shout([0xff]));
        Raises<ArgumentException>("utf-8", () => ByteCount([0xff]));
        Raises<ArgumentException>("surrogate", () => Shout("\udcff"));
        Raises<ArgumentException>("surrogate", () => ByteCount("\udcff"));
    }

    public void Slices() {
        Equal((Sum([1, 2, 3]), Sum(new[] { 6 }), Sum([])), (6, 6, 0));
        var target = new byte[3];
        Copy("abc"u8, target);
        Elements(target, [.. "abc"u8]);
    }

    public void ABufferOfBoolIsChecked() {
        Equal(CountTrue([true, false, true]), 2u);
        Raises<ArgumentException>(
            "2 is not a valid bool", () => CountTrue(MemoryMarshal.Cast<byte, bool>("\x01\x02"u8)));
    }

    public void OverlappingSlicesAreRefused() {
        byte[] bytes = [.. "abcd"u8];
        Raises<ArgumentException>(
            "`from` and `to` overlap", () => Copy(bytes.AsSpan(0, 2), bytes.AsSpan(1, 2)));
        Copy(bytes.AsSpan(0, 2), bytes.AsSpan(2));
        Elements(bytes, [.. "abab"u8]);
    }

    public void MutableReferences() {
        var (number, text) = (1, "hey");
        Increment(ref number, 2);
        Exclaim(ref text);
        Equal((number, text), (3, "hey!"));
    }

    public void MutableReferencesMayNotAlias() {
        int number = 1;
        Raises<ArgumentException>("overlap", () => Swap(ref number, ref number));
    }

    public void AwkwardNames() {
        Equal(Mix(arena: 1, out_: 2, ch1_: 4, ch1: 8), 15);
        Equal(Match(1, 2, 0, in_: 3), 6);
    }
}
