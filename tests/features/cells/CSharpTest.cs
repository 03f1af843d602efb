using System.Runtime.CompilerServices;
using Cells;
using static Cells.Functions;
using static Check;

namespace Tests.cells;

public class CSharpTest {
    public void ACellGoesInAndOut() {
        var (number, mode, text) = (41, Mode.Idle, "hey");
        string? name = null;
        Increment(ref number);
        Start(ref mode);
        Shout(ref text);
        NameOf(ref name);
        Equal((number, mode, text, name), (42, Mode.Busy, "hey!", "ada"));
    }

    public void ACellThatIsNotWrittenStays() {
        double half = -1;
        Equal((TryHalve(3, ref half), half), (false, -1));
        Equal((TryHalve(4, ref half), half), (true, 2));
    }

    public void APlainValueWouldLoseTheWrite() {
        IsTrue(typeof(Functions).GetMethod("Increment", [typeof(int)]) is null);
        Raises<ArgumentNullException>("value", () => Increment(null!));
    }

    public void AKeptCellIsLiveBothWays() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Define(Formula formula) {
            var x = new Ref<double>(1.5);
            formula.Define(x);
            Equal((formula.Doubled(), x.Value), (3, 3));
            x.Value = 10;
        }
        using var formula = new Formula();
        Define(formula);
        Collect();
        Equal((formula.Doubled(), formula.Doubled()), (20, 40));
    }

    public void AReferenceResultIsALiveCell() {
        var formula = new Formula();
        Ref<int> uses = formula.Uses();
        uses.Value = 6;
        Equal(formula.GetUses(), 6);
        Increment(uses);
        Equal(formula.GetUses(), 7);
        formula.Dispose();
        Raises<ObjectDisposedException>("closed", () => _ = uses.Value);
    }

    public void AnObjectComesOutAndKeepsItsGiver() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Find(ref Tool? tool) => new Formula().FindTool(ref tool);
        Tool? tool = null;
        Find(ref tool);
        Collect();
        new Formula().Dispose();
        Equal(tool!.Weight, 4);
    }
}
