using System.Reflection;
using Overriding;
using static Check;
using static Overriding.Functions;

namespace Tests.overriding;

public class CSharpTest {
    private readonly Exception failure = new FormatException("on purpose");

    private int Fail() => throw failure;

    private class OwnStep(Func<Step, int> go) : Step {
        public override int Go() => go(this);
    }

    private class OwnGauge(Func<int> level) : Gauge {
        public override int Level() => level();
    }

    private class OwnValve(Func<int> flow) : Valve {
        public override int Flow() => flow();
    }

    private class Dog(string name) : Animal(name) {
        public override string Sound() => "woof" + base.Sound();
    }

    public void AnExceptionUnwindsThroughTheLibrary() {
        Unwound = 0;
        var caught = Raises<FormatException>("", () => Attempt(new OwnStep(_ => Fail())));
        Equal((caught == failure, Unwound), (true, 1));
        IsTrue(caught.StackTrace!.Contains("from previous location"));
    }

    public void TheLibraryCanCatchAnException() =>
        Equal(AttemptOrExplain(new OwnStep(_ => Fail())), "System.FormatException: on purpose");

    public void NothingUnwindsThroughNoexcept() {
        Equal(Sample(new OwnGauge(() => 5)), 5);
        IsTrue(Raises<FormatException>("", () => Sample(new OwnGauge(Fail))) == failure);
    }

    public void AFailureGivesTheHintedValueAndStopsFurtherCalls() {
        int calls = 0;
        Raises<FormatException>("", () => MeasureTwice(new OwnValve(() => calls++ + Fail())));
        Equal((LastFlow, calls), (-11, 1));
    }

    private class OwnTape : Tape {
        public override int Put(int number) => 4;
        public override int Put(string text, int number) => text == "x" ? 2 : 0;
    }

    private class LoudPrinter : Printer {
        public override string Show(int number) => base.Show(number).ToUpper();
    }

    public void EachOverloadIsOverriddenAlone() =>
        Equal((Record(new OwnTape()), ShowBoth(new LoudPrinter())), (42, "INT double"));

    private class OwnRecipe : Recipe {
        protected override int Minutes() => 10;
    }

    public void APrivatePureMethod() {
        var minutes = typeof(Recipe).GetMethod("Minutes", BindingFlags.NonPublic | BindingFlags.Instance)!;
        Equal((new OwnRecipe().Total(), minutes.IsAbstract), (15, true));
    }

    private class OwnMeter : Meter {
        public string Advance() => Unit + Reading++;
    }

    public void ProtectedFields() {
        var meter = new OwnMeter();
        Equal((meter.Advance(), meter.Shown(), HasMember(typeof(Meter), "Reading")), ("kWh70", 71, false));
    }

    private class Plain(int size) : Engine(size);

    private class Turbo() : Engine(3) {
        protected override int Power() => base.Power() + 100 * Size();
        protected override int Tune() => base.Tune() + 1;
    }

    public void ProtectedAndPrivateMethodsAndConstructors() =>
        Equal((new Turbo().Run(), new Plain(2).Run()), (332, 21));

    private class OwnVoter : Voter {
        public Tally? Saved;
        public override void Vote(Tally tally) => (Saved = tally).N = 6;
    }

    public void AnArgumentIsTheCallersObjectUntilTheCallReturns() {
        var voter = new OwnVoter();
        Equal(Ballot(voter), 6);
        Raises<ObjectDisposedException>("lent to a callback", () => _ = voter.Saved!.N);
    }

    private class Puppy() : Dog("pup") {
        public override int Legs() => base.Legs() - 1;
        public override int Countdown(int n) => 10 + base.Countdown(n);
        public override void Fail() => base.Fail();
    }

    public void AnOverrideAndItsBase() =>
        Equal((new Dog("rex").Describe(), new Puppy().Describe()), ("rex woof... 4", "pup woof... 3"));

    public void ABaseThatRecursesReachesTheOverrideAgain() =>
        Equal((CountDown(new Puppy(), 2), new Puppy().Countdown(2)), (32, 32));

    private class Hiding : Animal {
        public new virtual int Legs() => 5;
    }

    private class BelowHiding : Hiding {
        public override int Legs() => 6;
    }

    public void AMethodThatOnlyHidesIsNoOverride() => Equal(new BelowHiding().Describe(), "animal ... 4");

    private class Closer : Animal {
        public override string Sound() {
            Dispose();
            return $"{Alive}";
        }
    }

    /// <summary>An upcall would reach the disposed wrapper, and throw.</summary>
    public void AMethodThatIsNotOverriddenStaysInTheLibrary() {
        var own = new Closer();
        Eventually(() => Animal.Alive == 1);
        Equal((own.Describe(), Animal.Alive), ("animal 1 4", 0));
        Raises<ObjectDisposedException>("closed", () => own.Describe());
    }

    public void TheLibrarysExceptionPassesThroughAnOverride() =>
        Raises<ArgumentOutOfRangeException>("no such trick", () => Provoke(new Puppy()));

    private class Finch : Bird {
        public override string Sound() => "tweet";
    }

    public void FinalIsRespected() {
        Equal(new Finch().Describe(), "animal tweet 2");
        IsTrue(typeof(Bird).GetMethod("Legs")!.IsFinal && typeof(Dodo).IsSealed);
    }

    public void TheSameObjectComesBackAndIsDestroyedOnce() {
        Apart(() => {
            var own = new Dog("rex");
            Eventually(() => Animal.Alive == 1);
            IsTrue(ReferenceEquals(Same(own), own));
        });
        Eventually(() => Animal.Alive == 0);
    }

    public void EndlessRecursionThrows() =>
        Raises<InsufficientExecutionStackException>("nested too deeply", () => {
            var thread = new Thread(() => {
                try {
                    Attempt(new OwnStep(Attempt));
                } catch (Exception cause) {
                    thrown = cause;
                }
            }, 512 << 10);
            thread.Start();
            thread.Join();
            throw thrown!;
        });

    private Exception? thrown;

    private class OwnCodec : Codec {
        public readonly List<object> Seen = [];
        public readonly Queue<string> Labels = new(["first", "second", "a\0b"]);
        public bool Makes;

        public override double Scale(float by, bool negate, ulong big) {
            Seen.AddRange([by, negate, big]);
            return 2;
        }

        public override Mood Flip(Mood mood) => mood == Mood.Cross ? Mood.Calm : Mood.Cross;
        public override string Join(string a, string b) => $"{b}|{a}";
        public override string Label() => Labels.Dequeue();
        public override Point Shift(Point point, Point by) => point with { X = point.X - by.X };

        public override Note Annotate(Note note) {
            Seen.Add(note);
            return new Note(note.Text + "d");
        }

        public override Animal? Pick(Animal? offered) => Makes ? new Dog("new") : offered;

        public override void Bump(ref int count, ref string log) {
            count *= 20;
            base.Bump(ref count, ref log);
            log += "?";
        }

        public override int Sum(ReadOnlySpan<byte> data) => data.Length * 1000 + data[2];
        public override void Fill(Span<byte> data) => data.Reverse();
    }

    public void NumbersAndEnums() {
        var codec = new OwnCodec();
        Equal((UseScale(codec), UseFlip(codec)), (2.0, Mood.Calm));
        Elements(codec.Seen, [1.5f, true, 1UL << 40]);
    }

    public void Text() {
        var codec = new OwnCodec();
        Equal((UseJoin(codec), UseLabel(codec)), ("é|a\0b", "first"));
        Raises<ArgumentException>("result of Codec.Label has a NUL", () => UseLabel(codec));
    }

    public void StructsAndObjectsByValueAreTheOverridesToKeep() {
        var codec = new OwnCodec();
        Equal((UseShift(codec), UseAnnotate(codec)), (new Point(-9, 2), "noted"));
        Equal(((Note)codec.Seen[0]).Text, "note");
    }

    public void PointersToObjects() {
        var codec = new OwnCodec();
        Equal((UsePick(codec, true), UsePick(codec, false)), ("own ... 4", "none"));
        codec.Makes = true;
        Equal(UsePick(codec, false), "new woof... 4");
    }

    public void CellsAndBuffers() {
        var codec = new OwnCodec();
        Equal((UseBump(codec), UseSum(codec), UseFill(codec)), ("log!?21", 3200, 21));
    }
}
