package tests.classes;

import static tests.Check.*;

import classes.*;
import java.lang.ref.Reference;
import java.util.stream.Stream;

public class JavaTest {
    public JavaTest() {
        eventually(() -> Counter.alive() == 0);
    }

    public void methodsAndNestedClasses() {
        var counter = new Counter(5);
        counter.bump(new Counter.Step(3));
        equal(counter.value(), 8);
        equal(counter.doubled().value(), 16);
    }

    public void anObjectIsDestroyedOnce() {
        Counter dropped = new Counter(1), closed = new Counter(2);
        equal(Counter.alive(), 2);
        closed.close();
        closed.close();
        equal(Counter.alive(), 1);
        Reference.reachabilityFence(dropped);
        dropped = closed = null;
        eventually(() -> Counter.alive() == 0);
    }

    public void useAfterCloseThrows() {
        var counter = new Counter(1);
        try (counter) {
            equal(counter.value(), 1);
        }
        raises(
            IllegalStateException.class, "Counter.value(): the object is closed", counter::value);
        raises(IllegalStateException.class, "valueOf() argument 'counter' is closed",
            () -> Functions.valueOf(counter));
        raises(NullPointerException.class, "argument 'counter' is null",
            () -> Functions.valueOf(null));
    }

    public void constIsEnforced() {
        var frozen = new Counter(1).frozen();
        equal(frozen.value(), 1);
        raises(
            UnsupportedOperationException.class, "is const", () -> frozen.bump(new Counter.Step()));
    }

    public void copies() {
        Counter original = new Counter(1), duplicate = new Counter(original);
        original.bump(new Counter.Step());
        equal(original.value(), 2);
        equal(duplicate.value(), 1);
    }

    public void whatCannotBeCopiedStillBinds() {
        equal(Functions.emptyHold().count(), 0L);
        equal(new Latch().hold(2), 2);
        for (Class<?> type : new Class<?>[] {Hold.class, Latch.class}) {
            isTrue(
                Stream.of(type.getConstructors()).noneMatch(each -> each.getParameterCount() == 1));
        }
    }

    public void alignment() {
        isTrue(Stream.generate(Aligned::new).limit(10).allMatch(Aligned::isAligned));
    }

    public void aSingleton() {
        equal(Registry.instance(), Registry.instance());
        equal(Registry.instance().getSize(), 3);
        isTrue(Stream.of(Registry.class.getConstructors())
                .noneMatch(each -> each.getParameterCount() == 0));
    }

    public void aJavaSubclass() {
        class Named extends Counter {
            final String name;

            Named(String name) {
                super(name.length());
                this.name = name;
            }
        }
        var named = new Named("four");
        equal(Functions.valueOf(named) + named.name, "4four");
        named = null;
        eventually(() -> Counter.alive() == 0);
    }
}
