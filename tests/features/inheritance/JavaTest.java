package tests.inheritance;

import static tests.Check.*;

import inheritance.*;
import java.util.List;
import java.util.stream.Stream;

public class JavaTest {
    public void inheritanceIsReal() {
        var square = new Square(2);
        Shape shape = square;
        Named named = square;
        named.setName("tile");
        equal(Functions.nameOf(square), "tile");
        equal(shape.area(), 4.0);
        equal(Functions.depth(square), 2);
    }

    public void aResultHasItsMostDerivedType() {
        equal(Functions.makeSquare(2).getClass(), Square.class);
        equal(Functions.makeSecret().getClass(), Square.class);
        equal(((Square) Functions.makeSecret()).getSide(), 3.0);
    }

    public void twoWrappersOfOneObjectAreEqual() {
        var square = new Square(1);
        equal(Functions.same(square), square);
        isTrue(!square.equals(new Square(1)));
        equal(Functions.same(square).hashCode(), square.hashCode());
    }

    public void castsAreCompiled() {
        var both = new Amphibian();
        equal(List.of(Functions.tagOf(both), Functions.wheelsOf(both.asCar()), both.getHull()),
            List.of(11, 33, 22));
    }

    public void anAbstractClassHasNoConstructor() {
        isTrue(Stream.of(Shape.class.getConstructors())
                .noneMatch(each -> each.getParameterCount() < 2));
    }
}
