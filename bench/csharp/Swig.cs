using Peer;

namespace Bench;

struct Swig : ITool {
    static volatile Counter counter = new(7);
    static Vec2 vector = new() { x = 1.5f, y = -2 };

    class Own : Listener {
        public override int notify(int code) => code;
    }

    public static int Scalars() => peer.add(1, 2);
    public static int Overload() => peer.pick(2.5);
    public static void Method() => counter.bump(1);
    public static int Getter() => counter.value();
    public static void Create() => new Counter(1).Dispose();
    // Disposing is faster than leaving it to the finalizer.
    public static void Struct() => peer.scale(vector, 2).Dispose();
    public static string String() => peer.greet("world");
    public static IDisposable Echo() => new Own();
    public static int Drive(IDisposable echo, int times) => peer.drive((Listener)echo, times);
    public static void Fail() => peer.fail();

    public static int Created() => new Counter(1).value();

    public static (float X, float Y) Scaled() {
        var result = peer.scale(vector, 2);
        return (result.x, result.y);
    }
}
