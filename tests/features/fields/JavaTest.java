package tests.fields;

import static tests.Check.*;

import fields.*;
import java.util.List;

public class JavaTest {
    // `Body::get_position` has the name `getPosition`, so the field's getter is `getPosition_`.

    public void aPlainStruct() {
        equal(new Vec().toString(), "Vec[x=0.0, y=0.0]");
        var v = Functions.scaled(new Vec(1, 2), 2);
        Functions.flip(v);
        equal(List.of(v.getX(), v.getY()), List.of(4f, 2f));
    }

    public void aWriteThroughAFieldIsNotLost() {
        var body = new Body();
        body.getPosition_().set(0, 4);
        body.getPosition_().setX(body.getPosition_().getX() + 1);
        body.getCorners().get(1).setY(7);
        body.setLabel(body.getLabel() + "é");
        equal(body.getPosition_(), new Vec(1, 4));
        equal(body.getCorners().get(1).getY(), 7f);
        equal(body.getLabel(), "aé");
    }

    public void aViewKeepsItsObject() {
        var position = new Body().getPosition_();
        collect();
        equal(new Body().getId(), 8);
        equal(position.getY(), 2f);
    }

    public void aConstReferenceToPlainDataIsACopy() {
        var body = new Body();
        var start = body.getPosition();
        body.setPosition_(new Vec(9, 9));
        equal(List.of(start.getX(), body.getPosition_().getX()), List.of(1f, 9f));
    }

    public void constRefusesWrites() {
        var body = new Body();
        isTrue(!hasMethod(Body.class, "setId"));
        raises(UnsupportedOperationException.class, "const", () -> body.frozen().setLabel("b"));
        raises(UnsupportedOperationException.class, "const",
            () -> body.frozen().getPosition_().setX(5));
        raises(UnsupportedOperationException.class, "const",
            () -> body.frozen().getGrid().get(0).set(0, 5));
        equal(List.of(body.getId(), body.getLabel(), body.getPosition_().getX()),
            List.of(8, "a", 1f));
    }

    public void arraysAreLiveAndChecked() {
        var body = new Body();
        var grid = body.getGrid();
        grid.get(1).set(2, 60);
        for (int i = 0; i < 3; i++) grid.get(0).set(i, 7 + i);
        equal(body.lastCell(), 60);
        equal(body.getGrid().stream().map(NativeArray::toList).toList(),
            List.of(List.of(7, 8, 9), List.of(4, 5, 60)));
        raises(IndexOutOfBoundsException.class, "3", () -> grid.get(0).get(3));
        raises(IndexOutOfBoundsException.class, "-1", () -> grid.get(1).set(-1, 0));
        equal(grid.get(0).toList(), List.of(7, 8, 9));
    }

    public void aRowIsAssignedAsAWhole() {
        var grid = new Body().getGrid();
        grid.set(0, grid.get(1));
        equal(grid.get(0).toList(), List.of(4, 5, 6));
    }

    public void aCharArrayIsText() {
        var body = new Body();
        body.setCode("xy");
        raises(IllegalArgumentException.class, "at most 3 bytes", () -> body.setCode("wxyz"));
        equal(body.getCode(), "xy");
    }

    public void bitFields() {
        var flags = new Flags(7, -8, true);
        equal(List.of(flags.getLow(), flags.getSignedBits(), flags.getOn()), List.of(7L, -8, true));
        raises(IllegalArgumentException.class, "must be from 0 to 7", () -> flags.setLow(8));
        equal(flags.getLow(), 7L);
    }

    public void unions() {
        var word = new Word();
        word.setReal(1);
        equal(word.getBits(), 0x3F800000L);
        var tagged = new Tagged();
        tagged.setWhole(0x01010101);
        equal(tagged.getBytes().toList(), List.of(1, 1, 1, 1));
    }

    public void aFieldHidesOneOfItsBase() {
        var made = new Shadowing(3, 4.5);
        equal(List.of(made.getRank(), made.getId_()), List.of(3, 4.5));
    }

    /** Were it an overload of the base's setter, `setId(3)` would write to the hidden field. */
    public void aHidingFieldsSetterIsNamedLikeItsGetter() {
        isTrue(hasMethod(Shadowing.class, "setId_"));
    }
}
