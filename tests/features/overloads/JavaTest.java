package tests.overloads;

import static tests.Check.*;

import java.util.List;
import java.util.stream.Stream;
import overloads.*;

public class JavaTest {
    public void overloadsAreChosenByType() {
        char[] kinds = {Functions.kind(1.5), Functions.kind(1.5f), Functions.kind(1),
            Functions.kind(true), Functions.kind(Suit.Club), Functions.kind(1L << 40),
            Functions.kindUint64T(1L << 63), Functions.kind(1, 2)};
        equal(new String(kinds), "dfibslu2");
    }

    public void theOneWithALengthHasTheName() {
        equal(Functions.measure("a\0b"), 3);
        equal(Functions.measureConstCharPtr("ab"), -1);
    }

    public void oneImplicitConversion() {
        var box = new Box();
        box.setWidth(2.5);
        equal(List.of(
                  Functions.inMeters(3), box.getWidth().getValue(), Functions.inFeet(new Feet(2))),
            List.of(3.0, 2.5, 2.0));
    }

    public void anExplicitConstructorDoesNotConvert() {
        var types = Stream.of(Functions.class.getMethods())
                        .filter(method -> method.getName().equals("inFeet"))
                        .flatMap(method -> Stream.of(method.getParameterTypes()));
        equal(types.toList(), List.of(Feet.class));
    }

    public void constPicksTheConstOverload() {
        equal(new Box().which(), 1);
        equal(new Box().asConst().which(), 2);
    }
}
