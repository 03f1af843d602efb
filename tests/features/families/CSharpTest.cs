using Families;
using static Check;
using static Families.Functions;
using Stream = Families.Stream;
using Task = Families.Task;

namespace Tests.families;

public class CSharpTest {
    private class Longer : Run {
        public override int Run_() => base.Run_() + 1;
    }

    private class Idle : Task;

    public void AnOverrideIsReachedThroughItsBase() {
        Task task = new Longer();
        Equal((Perform(task), task.Run()), (2, 2));
    }

    public void APureMethodThatCannotBeAbstractIsStillRequired() =>
        Raises<InvalidOperationException>("must override Task::run()", () => new Idle());

    private class Lazy : Task {
        public override int Run() => base.Run();
    }

    public void TheBaseOfAPureMethodThrows() =>
        Raises<NotSupportedException>("Task::run is pure virtual", () => Perform(new Lazy()));

    private class Square : Polygon {
        public override int Area() => 4;
        public override int Corners() => 4;
        public override int Scaled(int by) => -base.Scaled(by);
        public override Square Self() => this;
    }

    public void TheLibrarysObjectsOfAnAbstractClass() {
        var triangle = (Polygon)Triangle()!;
        Equal((triangle.Area(), triangle.Self()!.Corners(), triangle.Scaled(), $"{triangle}"), (6, 3, 12, "shape"));
    }

    public void AShorterOverloadReachesTheOverride() {
        var square = new Square();
        Equal((square.Scaled(), AreaOfSelf(square), CornersOf(square)), (-8, 4, 4));
    }

    private class Still : Cursor;

    private class Moved : Cursor {
        public override int At() => base.At() + 4;
    }

    public void OneMethodOverridesBothTwins() => Equal((AtBoth(new Moved()), AtBoth(new Still())), (55, 12));

    private class Pipe : Stream {
        public override int Flush() => 1;
        public override int Size() => 10;
    }

    private class Modal : Pipe {
        public override int Mode() => 3;
    }

    public void OneOverrideServesTwoBases() {
        Equal(FlushBoth(new Pipe()), 12);
        Raises<InvalidOperationException>("can't override Input::mode(), since two bases", () => new Modal());
    }

    private class Ajar : Shut {
        public override int Key() => base.Key() + 10;
    }

    public void APrivateOverrideStaysPublic() => Equal((new Shut().Key(), new Ajar().Key()), (2, 12));

    public void ACallbackTakesWhatHasConversions() => Equal(Spell(name => name.Text.Length), 4);

    private class OwnSink : Sink {
        public override int Feed(ReadOnlySpan<byte> data) => (sbyte)data[0];
        public override void Move(ref Spot spot, Spot by) => spot.X += by.X;
        public override int Total(ReadOnlySpan<Spot> spots) => spots[0].X * spots[1].Y;
        public override char First(Tag[] tags) => tags[0].Letter;
        public override int Failed(Fault fault) => fault.Code;
        public override int Each(FunctionIntToInt? f) => f!(3);
        public override string Name() => "own";
    }

    public void FurtherKindsOfArgument() => Equal(Exercise(new OwnSink()), "ownt324");

    private class Wider : Duplex {
        public override int Size() => base.Size() + 4;
    }

    public void UnrelatedMethodsOfOneNameStayApart() => Equal((Sizes(new Wider()), new Wider().Size_()), (502, 2));

    private class OwnAdder : Adder {
        public override int Add(ReadOnlySpan<int> values) => base.Add(values) - values.Length;
    }

    public void ANullBufferOfNothingIsEmpty() => Equal(AddNothing(new OwnAdder()), -1);
}
