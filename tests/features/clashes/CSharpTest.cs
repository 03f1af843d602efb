using Clashes;
using static Check;
using static Clashes.Functions_;

namespace Tests.clashes;

public class CSharpTest {
    public void Enums() {
        Equal((Next(Mode.Integer), (int)Native, (uint)Key.Last), (Mode.Long, 7, 0xffffffff));
        Equal((Animal.Outer(Key.Second), Code(410), (int)Code(404)), (1, Clashes.Code.Gone, 404));
    }

    public void TypesKeepTheirNames() {
        Equal(new Clashes.Clashes().Id + new Clashes.Clashes().Clashes_(), 3);
        Equal(new Clashes.System().Math + new Functions().Bw_, 10);
        IsTrue(typeof(NativeObject).IsSubclassOf(typeof(NativeObject_)));
    }

    public void MethodsThatEveryObjectHas() {
        var thing = new Override();
        Equal(($"{thing}", thing.Finalize_(), thing.GetType()), ("text", 5, 6));
    }

    public void AMethodThatHidesAnother() {
        var cat = new Cat();
        Equal((((Animal)cat).Legs(), cat.Legs(), Animal.Count(), cat.Count()), (2, "four", 1, 9));
        Equal((cat.ToString(), new Equals_(3).Id), ("cat", 3));
        Cat same = cat.Self()!;
        IsTrue(same == cat);
    }

    public void Overloads() {
        var (shelf, whole, real) = (new Shelf(), 0, 0.0);
        Equal((shelf.At(0).Value, shelf.Frozen()!.AtConst(0)), (8, -8));
        Equal((Touch(shelf), Touch(shelf.Frozen()!)), (1, 2));
        Equal((Width(1), Width((ushort)1), Read(ref whole), Read(ref real)), (32, 16, 1, 2));
        Equal(Keywords(string_: 1, in_: 2, 3, result: 4, error: 5, 6), 21);
    }

    public void AnExceptionsMembers() {
        ArgumentOutOfRangeException busy = Raises<BusyError>("busy", BeBusy);
        var own = (BusyError)busy;
        Equal((busy.Message, own.GetMessage(), own.Message), ("busy", 1, 2));
    }

    public void TextStaysText() {
        Equal((Größe(), KQuoted), (1, "\\u0022 \" \r\n ${x} \u2028"));
        IsTrue(KLatin is [(byte)'c', _, _, 0xe9]);
    }
}
