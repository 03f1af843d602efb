using Buffers;
using static Buffers.Functions;
using static Check;

namespace Tests.buffers;

public class CSharpTest {
    public void TheLengthComesFromTheBuffer() {
        Equal((Total([1, 2.5]), Total([]), Total(new double[] { 1, 2 })), (3.5, 0, 3));
        Equal((Checksum([1, 2]), Checksum(new byte[] { 1, 2, 3 }.AsSpan(1))), (3, 5));
        Equal(Span("héllo"), 6);
        Equal(SumX([new(1, 0), new(2, 0)]), 3);
    }

    public void ALengthIsNeverTruncated() {
        Equal(Checksum(new byte[255]), 0);
        Raises<ArgumentOutOfRangeException>("'data' is too long", () => Checksum(new byte[256]));
    }

    public void WritesReachTheCaller() {
        int[] numbers = [1, 2];
        Span<int> stacked = stackalloc[] { 3 };
        var raw = new byte[3];
        Negate(numbers);
        Negate(stacked);
        Fill(raw, 7);
        Elements(numbers, [-1, -2]);
        Equal(stacked[0], -3);
        Elements<byte>(raw, [7, 7, 7]);
    }

    public void AWriteIsNeverLost() {
        static IEnumerable<Type> FirstParameters(string name) =>
            from method in typeof(Functions).GetMethods()
            where method.Name == name
            select method.GetParameters()[0].ParameterType;
        Elements(FirstParameters("Negate"), [typeof(Span<int>)]);
        Elements(FirstParameters("Fill"), [typeof(Span<byte>)]);
    }

    public void ADoubtfulLengthIsChecked() {
        Equal(Dot([1, 2], [3, 4], 2), 11);
        Equal(Trace([1, 2, 3, 4]), 5);
        Raises<ArgumentException>("'b' is shorter than", () => Dot([1, 2], [3], 2));
        Raises<ArgumentException>("is shorter than", () => Dot([], [], -1));
        Raises<ArgumentException>("'matrix' is shorter than", () => Trace([1]));
    }

    public void ALengthByPointerStartsAsTheSize() {
        var dest = new byte[3];
        nuint length = 1000;
        CopyName(dest, ref length);
        Elements(dest, [.. "nam"u8]);
        Equal(length, 3u);
    }

    public void ResultsAreBounded() {
        Elements<short>(Primes(), [2, 3, 5]);
        Equal(new Key().Ptr(), "app");
    }
}
