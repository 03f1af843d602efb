package bench;

import static peer.peer.add;
import static peer.peer.greet;
import static peer.peer.pick;
import static peer.peer.scale;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import peer.Counter;
import peer.Listener;
import peer.Vec2;

public class Swig extends Tool {
    static {
        System.loadLibrary("peer");
    }

    private final Counter counter = new Counter(7);
    private final Vec2 vector = new Vec2();

    public Swig() {
        vector.setX(1.5f);
        vector.setY(-2);
    }

    @Benchmark
    public int scalars() {
        return add(1, 2);
    }

    @Benchmark
    public int overload() {
        return pick(2.5);
    }

    @Benchmark
    public void method() {
        counter.bump(1);
    }

    @Benchmark
    public int getter() {
        return counter.value();
    }

    @Benchmark
    public Object create() {
        Counter made = new Counter(1);
        made.delete();
        return made;
    }

    @Benchmark
    public Object struct() {
        Vec2 result = scale(vector, 2);
        // As SWIG's manual advises, since the finalizer may fall behind.
        result.delete();
        return result;
    }

    @Benchmark
    public String string() {
        return greet("world");
    }

    /** A state of its own, so that no other kind runs while a listener is alive. */
    @State(Scope.Thread)
    public static class Heard {
        final Listener echo = new Listener() {
            @Override
            public int notify(int code) {
                return code;
            }
        };
    }

    @Benchmark
    @OperationsPerInvocation(NOTICES)
    public int override(Heard heard) {
        return peer.peer.drive(heard.echo, NOTICES);
    }

    int driven() {
        return override(new Heard());
    }

    void fail() {
        peer.peer.fail();
    }

    int created() {
        return new Counter(1).value();
    }

    float[] scaled() {
        Vec2 result = scale(vector, 2);
        return new float[] {result.getX(), result.getY()};
    }
}
