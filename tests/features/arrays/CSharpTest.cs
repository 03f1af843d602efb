using Arrays;
using static Arrays.Functions;
using static Check;

namespace Tests.arrays;

public class CSharpTest {
    public void AHintGivesAFixedLength() {
        float[] matrix = [.. Enumerable.Repeat(9f, 16)];
        var digest = new byte[4];
        Identity(matrix);
        Digest("a", digest);
        Elements(matrix[..6], [1, 0, 0, 0, 0, 1]);
        Elements(digest, [.. "aaaa"u8]);
        Elements(Primes(), [2, 3, 5]);
        Equal(Raises<ArgumentException>("'m'", () => Identity(new float[15])).ParamName, "m");
    }

    public void AHintLeavesTheLengthToTheCaller() {
        byte[] text = [.. "abc\0"u8];
        Upcase(text);
        Elements(text, [.. "ABC\0"u8]);
    }

    public void AnArrayIsNeverOneCell() {
        string[] skipped = ["Indexed", "Walked", "Position"];
        Elements(skipped.Where(name => HasMember(typeof(Functions), name)), []);
        float one = 0;
        Raises<ArgumentException>("Unhinted: argument 'm' is an array", () => Unhinted(ref one));
        int cell = 0;
        FirstOnly(ref cell);
        Equal(cell, 7);
    }

    public void OneNumberBesideAnArrayIsACell() {
        var encoded = new byte[3];
        nuint position = 1;
        double low = 0, high = 0;
        Encode(encoded, ref position);
        Extremes([2, 1, 3], ref low, ref high);
        Elements(encoded, [.. "\0xx"u8]);
        Equal((position, low, high), (3u, 1, 3));
    }

    public void TextThatComesOutWithALengthEndsThere() {
        string? text = null, keyword = null;
        nuint size = 0;
        int length = 0;
        Peek(ref text, ref size);
        Keyword(0, ref keyword, ref length);
        Equal((text, size, keyword, length), ("a\0b", 3u, "SELECT", 6));
    }

    public void AnArrayOfObjectsIsNeverOneObject() {
        IsTrue(!HasMember(typeof(Store), "Match") && !HasMember(typeof(Store), "Estimate"));
        Equal(new Store().Repeat(new Span(), 3), 3);
    }

    public void AReferenceToAnArrayHasItsLength() {
        var rotated = new int[3];
        Rotate([1, 2, 3], rotated);
        Elements(rotated, [2, 3, 1]);
        Raises<ArgumentException>("'to'", () => Rotate([1, 2, 3], new int[2]));
    }

    public void ACountedListOfTextsIsNeverOneText() =>
        IsTrue(!HasMember(typeof(Functions), "Launch"));
}
