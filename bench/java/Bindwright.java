package bench;

import calls.Counter;
import calls.Functions;
import calls.Listener;
import calls.Vec2;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

public class Bindwright extends Tool {
    private final Counter counter = new Counter(7);
    private final Vec2 vector = new Vec2(1.5f, -2);

    @Benchmark
    public int scalars() {
        return Functions.add(1, 2);
    }

    @Benchmark
    public int overload() {
        return Functions.pick(2.5);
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
        made.close();
        return made;
    }

    @Benchmark
    public Vec2 struct() {
        return Functions.scale(vector, 2);
    }

    @Benchmark
    public String string() {
        return Functions.greet("world");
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
        return Functions.drive(heard.echo, NOTICES);
    }

    int driven() {
        return override(new Heard());
    }

    void fail() {
        Functions.fail();
    }

    int created() {
        return new Counter(1).value();
    }

    float[] scaled() {
        Vec2 result = struct();
        return new float[] {result.getX(), result.getY()};
    }
}
