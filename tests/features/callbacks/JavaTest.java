package tests.callbacks;

import static callbacks.Functions.*;
import static tests.Check.*;

import callbacks.*;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

public class JavaTest {
    private final RuntimeException failure = new ArithmeticException();

    private int fail() {
        throw failure;
    }

    /** It serves as every type of callback from one number to another. */
    private record Any(IntUnaryOperator body)
        implements FunctionIntToInt, Button.Handler, Unary, Visitor {
        @Override
        public int call(int x) {
            return body.applyAsInt(x);
        }
    }

    private record Keeper(NativeObject object, Consumer<Any> set, IntUnaryOperator run) {
        WeakReference<Any> give(IntUnaryOperator body) {
            var callable = new Any(body);
            set.accept(callable);
            return new WeakReference<>(callable);
        }
    }

    private static List<Keeper> keepers() {
        var button = new Button();
        var filter = new Filter();
        var timer = new Timer();
        return List.of(new Keeper(button, button::setHandler, button::click),
            new Keeper(filter, filter::setFunction, filter::run),
            new Keeper(timer, timer::setTick, timer::fire));
    }

    private static List<Filter> filters(int count) {
        return IntStream.range(0, count)
            .mapToObj(amount -> {
                var filter = new Filter();
                filter.setFunction(x -> x + amount);
                return filter;
            })
            .toList();
    }

    public void aLambdaIsAFunction() {
        equal(List.of(twice(x -> x * x, -3), twice(Math::abs, -3)), List.of(81, 3));
        equal(List.of(isGiven(() -> {}), isGiven(null)), List.of(true, false));
    }

    public void textAndObjectsCross() {
        var events = new ArrayList<Event>();
        equal(greet(String::toUpperCase), "WORLD!");
        equal(dispatch(event -> {
            event.setHandled(event.getName().length());
            events.add(event);
        }),
            5);
        raises(IllegalStateException.class, "lent to a callback", events.get(0)::getName);
    }

    public void anExceptionUnwindsThroughTheLibrary() {
        setUnwound(0);
        isTrue(raises(ArithmeticException.class, "", () -> guarded(() -> guarded(this::fail)))
            == failure);
        equal(getUnwound(), 2);
    }

    public void aCallableThatIsNotKeptGoesWithTheCall() {
        List<Consumer<Any>> calls = List.of(f -> twice(f, 1), f -> apply(f, 1), f -> forEach(1, f));
        for (var call : calls) {
            var watch = new Keeper(null, call, null).give(x -> x);
            eventually(() -> watch.refersTo(null));
        }
    }

    public void aKeptCallableLastsUntilItIsReplacedOrItsKeeperIsClosed() {
        for (Keeper keeper : keepers()) {
            var first = keeper.give(x -> x + 1);
            collect();
            equal(keeper.run.applyAsInt(10), 11);
            var second = keeper.give(x -> keeper.object == null ? 0 : x + 2);
            eventually(() -> first.refersTo(null));
            equal(keeper.run.applyAsInt(10), 12);
            keeper.object.close();
            eventually(() -> second.refersTo(null));
        }
    }

    public void aCallableMayReplaceItselfOrCloseItsKeeper() {
        for (Keeper keeper : keepers()) {
            keeper.give(x -> keeper.give(Math::abs) == null ? 0 : 7);
            equal(List.of(keeper.run.applyAsInt(-1), keeper.run.applyAsInt(-1)), List.of(7, 1));
            keeper.give(x -> {
                keeper.object.close();
                return 8;
            });
            equal(keeper.run.applyAsInt(0), 8);
        }
    }

    public void listenersAccumulate() {
        var button = new Button();
        IntStream.range(0, 20).forEach(amount -> button.addListener(x -> x + amount));
        collect();
        equal(button.click(0), 190);
    }

    public void theLibrarysOwnAreCallableAndCanBePassedBack() {
        equal(List.of(adder(5).call(1), negation().call(2)), List.of(6, -2));
        equal(List.of(twice(adder(5), 1), apply(negation(), 3)), List.of(11, -3));
    }

    public void aCallableComesBackAsItself() {
        var button = new Button();
        Button.Handler own = x -> x;
        equal(button.handler(), null);
        button.setHandler(own);
        isTrue(button.handler() == own);
    }

    public void pointersWithoutUserDataAreToldApartAndLimited() {
        List<Filter> filters = filters(256);
        equal(filters.stream().map(it -> it.run(0)).toList(),
            IntStream.range(0, 256).boxed().toList());
        raises(NativeException.class, "keeps 256 callables as a Unary", () -> apply(Math::abs, -1));
        filters.forEach(Filter::close);
        equal(List.of(apply(Math::abs, -1), apply(null, 4)), List.of(1, 4));
    }

    public void userDataIsHidden() {
        equal(forEach(4, value -> value * value), 14);
        equal(eachRow(row -> {
            equal(row, new String[] {"a", null});
            return 3;
        }),
            3);
    }

    public void anExceptionWaitsForCToReturn() {
        var calls = new ArrayList<Integer>();
        raises(ArithmeticException.class, "",
            () -> forEach(5, x -> calls.add(x) && x == 1 ? fail() : 0));
        equal(List.of(calls, getVisited()), List.of(List.of(0, 1), 5));
    }

    public void aHookIsSavedAndRestored() {
        setHook(x -> x + 1);
        Unary old = setHook(x -> x + 2);
        collect();
        equal(callHook(0), 2);
        setHook(old);
        old = null;
        collect();
        equal(callHook(0), 1);
        setHook(null);
    }

    public void anAddressThatIsNoUserDataIsPassed() {
        equal(listFirst(listOfOne(), item -> (int) item), 42);
    }

    public void unreachableKeepersGiveUpTheirFunctions() {
        for (int i = 0; i < 600; i++) equal(filters(1).get(0).run(i), i);
        collect();
    }
}
