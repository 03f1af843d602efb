package tests.aliasing;

import static aliasing.Functions.*;
import static tests.Check.*;

import aliasing.*;
import java.lang.foreign.*;
import java.util.List;

public class JavaTest {
    public void aResultKeepsTheMemoryThatItPointsInto() {
        var last = last(Arena.ofAuto().allocateFrom(ValueLayout.JAVA_FLOAT, 1, 2, 3));
        var larger = larger(new Ref<>(9), new Ref<>(2));
        var cursor = cursor(new Ref<>(7));
        var highest = highest(new Peak[] {new Peak(1, 2), new Peak(3, 4)});
        collect();
        highest(new Peak[] {new Peak(), new Peak()});
        equal(
            List.of(last.get(), larger.get(), cursor.get(), highest.getX()), List.of(3f, 9, 7, 3f));
    }

    public void argumentsMayOverlap() {
        var v = new Vec(1, 2);
        var box = new Box(v, v);
        negate(v, v);
        box.shift(box.getLow());
        equal(List.of(v.getX(), box.getLow().getX()), List.of(-1f, 3f));
    }

    public void aStructThatIsMoreThanItsBytes() {
        try (var timer = new Timer(); var cache = new Cache(); var register = new Register()) {
            timer.start();
            Timer.tick();
            register.bump(5);
            equal(List.of(timer.getTicks(), cache.next(), cache.next(), register.getValue()),
                List.of(1, 1, 2, 5));
        }
    }

    public void referenceMembersAndConstViews() {
        var holder = new Holder();
        holder.watch(holder.getOrigin());
        equal(
            List.of(holder.get().getY(), holder.count().get(), holder.seen()), List.of(2f, 5, 3f));
    }

    public void aFieldInAnothersPadding() {
        var tight = new Tight();
        tight.setPadded(new Padded());
        isTrue(tight.getAfter());
    }
}
