package tests.rust_enums;

import static tests.Check.*;

import java.util.List;
import java.util.stream.Stream;
import rust_enums.*;

public class JavaTest {
    public void discriminantsCountHiddenVariants() {
        equal(Stream.of(Tilt.values()).map(each -> each + "=" + each.value()).toList(),
            List.of("Left=-2", "Slight=-1", "Flat=1", "Far=512"));
        equal(Functions.LEVEL, Tilt.Flat);
        equal(Functions.tiltDegrees(Tilt.Left), (short) -2);
    }

    public void anInvalidValueIsAnError() {
        raises(IllegalArgumentException.class, "7", () -> Tilt.of(7));
        raises(NativeException.class, "not public", Functions::retired);
    }

    public void aMutableReference() {
        var tilt = new Ref<>(Tilt.Far);
        Functions.flatten(tilt);
        equal(tilt.get(), Tilt.Flat);
    }

    public void dataGoesIn() {
        equal(Functions.describe(new Shape.Empty()), "empty");
        equal(Functions.describe(new Shape.Circle(1.5)), "circle 1.5");
        equal(Functions.describe(new Shape.Text(new Point(3, 4), "é", Tilt.Left)), "é at 3,4 -2");
        raises(NullPointerException.class, "describe() argument", () -> Functions.describe(null));
    }

    public void dataComesOutForASwitch() {
        var found = switch (Functions.show(Functions.caption("hi"))) {
            case Layer.Shown(Shape.Text(var at, var text, var tilt), var flag) ->
                List.of(at.getY(), text, tilt, flag);
            case Layer.Shown other -> other;
            case Layer.Hidden other -> other;
        };
        equal(found, List.of(2, "hi", Tilt.Far, true));
    }

    public void aFieldOfEnumType() {
        try (var canvas = new Canvas(new Shape.Empty(), Tilt.Flat)) {
            canvas.setTop(new Shape.Circle(2));
            canvas.setTilt(Tilt.Far);
            equal(canvas.getTop(), new Shape.Circle(2));
            equal(canvas.getTilt(), Tilt.Far);
        }
    }

    public void awkwardFieldNames() {
        equal(Functions.jam(new Knob.Set(1, 2)), new Fault.Jam("stuck", 3));
    }
}
