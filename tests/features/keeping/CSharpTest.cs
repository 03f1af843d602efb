using System.Runtime.CompilerServices;
using Keeping;
using static Check;
using static Keeping.Functions;

namespace Tests.keeping;

public class CSharpTest {
    public CSharpTest() => Collected();

    /// <summary>Collects, and gives a letter for each object destroyed since last time.</summary>
    private static string Collected() => CollectLog(Destroyed);

    private static void AwaitDestroyed(string expected) => AwaitLog(Destroyed, expected);

    public void AChildKeepsTheParentThatItPointsBackAt() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Stage(Actor actor) => new Scene().AddActor(actor);
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            var actor = new Actor();
            Stage(actor);
            Equal((Collected(), actor.SceneName()[..6]), ("", "a name"));
        }
        Use();
        AwaitDestroyed("SA");
    }

    public void TextThatIsStoredAsAViewLasts() {
        using var index = new Keeping.Index();
        using var word = new Piece();
        string a = new('a', 40), b = new('b', 40), c = new('c', 40);
        index.Add(a);
        index.Add(b);
        FirstWord(c + " d", word);
        Collect();
        Equal((index.Joined(), word.Text()), (a + b, c));
    }

    public void AStoredReferenceToATemporaryIsNotBound() =>
        IsTrue(typeof(Gain).GetConstructor([typeof(double)]) is null);

    public void AnOpaqueObjectKeepsWhatItMayStore() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static Mixer Wired() {
            var mixer = new Mixer();
            mixer.EnableLogging(new Sink());
            mixer.SetSink(new Sink(), 0);
            mixer.SetSink(new Sink(), 1);
            mixer.Remember(new Sink());
            return mixer;
        }
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            Mixer mixer = Wired();
            Equal(Collected(), "");
            GC.KeepAlive(mixer);
        }
        Use();
        AwaitDestroyed("MKKKK");
    }

    public void InitialisingAnObjectKeepsNothing() {
        using (var counter = new Counter()) CounterInit(counter);
        Equal(Destroyed(), "C");
    }
}
