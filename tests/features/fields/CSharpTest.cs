using System.Runtime.CompilerServices;
using Fields;
using static Check;

namespace Tests.fields;

public class CSharpTest {
    public void APlainStruct() {
        Equal(new Vec().ToString(), "Vec { X = 0, Y = 0 }");
        Vec v = Functions.Scaled(new Vec(1, y: 2), 2);
        Functions.Flip(ref v);
        Equal((v.X, v.Y), (4, 2));
    }

    public void AWriteThroughAFieldIsNotLost() {
        using var body = new Body();
        // As an instance method, it would compile on `body.Position` and change a copy.
        IsTrue(!HasMember(typeof(Vec), "Set"));
        Vec position = body.Position;
        position.Set(0, 4);
        position.X += 1;
        body.Position = position;
        body.Corners[1] = body.Corners[1] with { Y = 7 };
        body.Label += "é";
        Equal((body.Position, body.Corners[1].Y, body.Label), (new Vec(1, 4), 7, "aé"));
    }

    public void AViewKeepsItsObject() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static NativeArray<int> LastRow() => new Body().Grid[1];
        NativeArray<int> row = LastRow();
        Collect();
        Equal(new Body().Position.Y, 2);
        Elements(row, [4, 5, 6]);
    }

    public void AConstReferenceToPlainDataIsACopy() {
        using var body = new Body();
        Vec start = body.GetPosition();
        body.Position = new(9, 9);
        Equal((start.X, body.Position.X), (1, 9));
    }

    public void ConstRefusesWrites() {
        using var body = new Body();
        Body frozen = body.Frozen()!;
        IsTrue(!typeof(Body).GetProperty(nameof(Body.Id))!.CanWrite);
        Raises<InvalidOperationException>("const", () => frozen.Label = "b");
        Raises<InvalidOperationException>("const", () => frozen.Position = new(5, 2));
        Raises<InvalidOperationException>("const", () => frozen.Grid[0][0] = 5);
        Equal((body.Id, body.Label, body.Position.X, body.Grid[0][0]), (8, "a", 1, 1));
    }

    public void ArraysAreLiveAndChecked() {
        using var body = new Body();
        body.Grid[1][^1] = 60;
        for (int i = 0; i < 3; i++) body.Grid[0][i] = 7 + i;
        Equal(body.LastCell(), 60);
        Elements(body.Grid.SelectMany(row => row), [7, 8, 9, 4, 5, 60]);
        Raises<ArgumentOutOfRangeException>("index", () => _ = body.Grid[0][3]);
        Raises<ArgumentOutOfRangeException>("index", () => body.Grid[1][-1] = 0);
        Elements(body.Grid[0], [7, 8, 9]);
    }

    public void ARowIsAssignedWhole() {
        using var body = new Body();
        body.Grid[0] = body.Grid[1];
        Elements(body.Grid[0], [4, 5, 6]);
    }

    public void ACharArrayIsText() {
        using var body = new Body { Code = "xy" };
        Raises<ArgumentException>("at most 3 bytes", () => body.Code = "wxyz");
        Equal(body.Code, "xy");
    }

    public void BitFields() {
        using var flags = new Flags(low: 7, signedBits: -8, on: true);
        Equal((flags.Low, flags.SignedBits, flags.On), (7u, -8, true));
        var refusal = Raises<ArgumentOutOfRangeException>("from 0 to 7", () => flags.Low = 8);
        IsTrue(refusal.Message.StartsWith("Flags.Low"));
    }

    public void Unions() {
        using var word = new Word { Real = 1 };
        using var tagged = new Tagged { Whole = 0x01010101 };
        Equal(word.Bits, 0x3F800000u);
        Elements<byte>(tagged.Bytes, [1, 1, 1, 1]);
    }

    public void NoConstructorOverwritesOneMemberOfAUnionWithAnother() =>
        IsTrue(typeof(Word).GetConstructor([typeof(uint), typeof(float)]) is null);

    public void AFieldHidesOneOfItsBase() {
        using var made = new Shadowing(3, 4.5);
        Equal((made.Rank, made.Id, ((Shadowed)made).Id), (3, 4.5, 1));
    }
}
