using Calls;

namespace Bench;

struct Bindwright : ITool {
    static volatile Counter counter = new(7);
    static Vec2 vector = new(1.5f, -2), result;

    class Own : Listener {
        public override int Notify(int code) => code;
    }

    public static int Scalars() => Functions.Add(1, 2);
    public static int Overload() => Functions.Pick(2.5);
    public static void Method() => counter.Bump(1);
    public static int Getter() => counter.Value();
    public static void Create() => new Counter(1).Dispose();
    public static void Struct() => result = Functions.Scale(vector, 2);
    public static string String() => Functions.Greet("world");
    public static IDisposable Echo() => new Own();
    public static int Drive(IDisposable echo, int times) => Functions.Drive((Listener)echo, times);
    public static void Fail() => Functions.Fail();

    public static int Created() => new Counter(1).Value();

    public static (float X, float Y) Scaled() {
        Struct();
        return (result.X, result.Y);
    }
}
