package tests.rust_structs;

import static tests.Check.*;

import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import rust_structs.*;

public class JavaTest {
    /** A generated file, from the jar of sources that lies beside the library's. */
    private static String source(String file) throws Exception {
        var jar =
            Path.of(Functions.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (var sources =
                 FileSystems.newFileSystem(jar.resolveSibling("rust_structs-sources.jar"))) {
            return Files.readString(sources.getPath("rust_structs", file));
        }
    }

    public void publicFieldsMakeAConstructor() {
        var point = new Point(3, 4);
        equal(List.of(point.getX(), point.getY(), point.length()), List.of(3.0, 4.0, 5.0));
        equal(new Meters(2.5).get0(), 2.5);
        isTrue(!new Marker().equals(new Marker()));
    }

    public void newIsTheConstructor() {
        var counter = new Counter(5);
        counter.add(2);
        equal(counter.count(), 7L);
    }

    public void associatedItems() {
        equal(Point.origin().getX(), 0.0);
        equal(Point.DIMENSIONS, 2);
    }

    public void aCopyTypeMayBeItsOwnArgument() {
        var point = new Point(1, 2);
        point.shift(point);
        equal(List.of(point.getX(), point.getY()), List.of(2.0, 4.0));
    }

    public void aWriteToAFieldOfAFieldIsNotLost() {
        var label = new Label("pier", new Point(1, 2), 3);
        var at = label.getAt();
        at.setX(9);
        label.setText(label.getText() + "s");
        equal(List.of(label.getAt().getX(), label.getText(), label.getType()),
            List.of(9.0, "piers", 3));
        label = null;
        collect();
        equal(at.getX(), 9.0);
    }

    public void cloneIsTheCopyConstructor() {
        Label label = new Label("pier", new Point(1, 2), 3), other = new Label(label);
        other.setText("quay");
        equal(List.of(label.getText(), other.getText()), List.of("pier", "quay"));
    }

    public void aStaticIsReadOnlyAllTheWayDown() {
        var end = Functions.UNIT().getEnd();
        raises(UnsupportedOperationException.class, "const", () -> end.setX(2));
        raises(UnsupportedOperationException.class, "const", () -> end.shift(new Point(1, 1)));
        equal(Functions.UNIT().getEnd().getX(), 1.0);
    }

    public void unusualLayouts() {
        var packed = new Packed(1, 1L << 40);
        packed.setValue(packed.getValue() + 1);
        equal(packed.getValue(), (1L << 40) + 1);
        isTrue(Stream.generate(Aligned::new).limit(8).allMatch(Aligned::isAligned));
    }

    public void aMethodNamedCloseFreesNothing() {
        try (var valve = new Valve()) {
            isTrue(valve.close_() && valve.close_());
        }
    }

    public void docComments() throws Exception {
        isTrue(source("Point.java").contains("A place on the plane."));
        isTrue(source("Point.java").contains("The distance from the origin."));
    }
}
