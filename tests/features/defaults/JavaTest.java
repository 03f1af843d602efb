package tests.defaults;

import static tests.Check.*;

import defaults.*;
import java.util.List;
import java.util.stream.Stream;

public class JavaTest {
    public void cppSuppliesDefaults() {
        equal(List.of(new Pager().lines(), new Pager().lines(3), new Pager(2).lines()),
            List.of(26, 4, 24));
        equal(Functions.greet(), "you!");
        equal(Functions.greet("me"), "me!");
    }

    public void aDefaultIsEvaluatedAtEachCall() {
        equal(Functions.serve() + 1, Functions.serve());
    }

    public void aLaterDefaultMayBeGiven() {
        equal(new Pager().lines(25, Pager.Front), 25);
        equal(Functions.serve(2, 1), 3);
    }

    public void aNullDefaultAllowsNull() {
        equal(List.of(
                  Functions.hasPager(), Functions.hasPager(null), Functions.hasPager(new Pager())),
            List.of(false, false, true));
        isTrue(!Functions.hasHook() && !Functions.hasHook(null));
    }

    public void anUnbindableParameterTakesOnlyNull() {
        var types = Stream.of(Functions.class.getMethods())
                        .filter(method -> method.getName().equals("hasHooks"))
                        .flatMap(method -> Stream.of(method.getParameterTypes()));
        equal(types.toList(), List.of(Void.class));
    }
}
