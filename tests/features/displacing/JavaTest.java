package tests.displacing;

import static tests.Check.*;

import displacing.*;
import java.util.List;
import java.util.function.Consumer;

public class JavaTest {
    private static void isDead(Runnable use) {
        raises(IllegalStateException.class, "if that is wrong, add the hint", use);
    }

    public void theElementsOfAVectorDieWhenTheyMayHaveMoved() {
        List<Consumer<Row>> changes = List.of(row
            -> row.add("c"),
            row
            -> row.remove(0),
            Row::popBack, Row::clearAll,
            row -> new Row().copyTo(row), row -> new Row().absorb(row));
        for (var change : changes) {
            try (var row = new Row()) {
                row.add("a");
                var last = row.add("b");
                row.clearMarks();
                equal(last.getName(), "b");
                equal(row.at(1).getName(), "b");
                change.accept(row);
                isDead(last::getName);
            }
        }
    }

    public void aKeySparesOnlyKeysOfItsOwnKind() {
        var register = new Register();
        var other = register.add(1, "other");
        register.add(2, "gone");
        var gone = register.byName("gone");
        register.remove(2);
        equal(other.getName(), "other");
        isDead(gone::getName);
    }

    public void aNewOwnedPartReplacesTheOld() {
        var frame = new Frame();
        frame.setItem(new Item("old"));
        var old = frame.item();
        frame.setItem(new Item("new"));
        equal(frame.item().getName(), "new");
        isDead(old::getName);
    }

    public void anObjectThatHasNoCopyIsMovedAndThenClosed() {
        var frame = new Frame();
        frame.setItem(new Item("moved"));
        var item = frame.item();
        equal(Functions.unframe(frame), "moved");
        raises(IllegalStateException.class, "Frame.item()", frame::item);
        raises(IllegalStateException.class, "Item.", item::getName);
    }

    public void aMovedArgumentMayBeLeftToItsDefault() {
        var frame = new Frame();
        isTrue(Functions.isEmpty() && Functions.isEmpty(frame));
        raises(IllegalStateException.class, "closed", frame::item);
    }

    public void anObjectDiesWithThoseThatItWasMadeFrom() {
        for (boolean byStruct : new boolean[] {true, false}) {
            for (boolean fetchedAgain : new boolean[] {true, false}) {
                try (var world = new World()) {
                    Body a = world.createBody(), b = world.createBody(), c = world.createBody();
                    Joint joint = join(world, a, b, byStruct), other = join(world, a, c, byStruct);
                    if (fetchedAgain) {
                        joint = null;
                        collect();
                        joint = world.firstJoint();
                    }
                    world.destroyBody(b);
                    equal(other.mass(), 2);
                    isDead(joint::mass);
                }
            }
        }
    }

    private static Joint join(World world, Body a, Body b, boolean byStruct) {
        return byStruct ? world.createJoint(new JointDef(a, b)) : world.makeLink(a, b);
    }

    public void anObjectThatWasBuiltAroundABorrowDiesWithIt() {
        var world = new World();
        Body body = world.createBody(), twin = new Body(body);
        Scale scale = new Scale(body), second = new Scale(scale);
        world.destroyBody(body);
        equal(twin.getMass(), 1);
        isDead(scale::mass);
        isDead(second::mass);
    }

    public void clearingReachesASelectionAndWhatACursorGave() {
        var world = new World();
        world.createBody();
        var selection = world.select();
        var cursor = new Cursor(world);
        var body = cursor.body();
        world.clear();
        isDead(selection::mass);
        isDead(body::getMass);
        world.createBody();
        equal(cursor.body().getMass(), 1);
    }

    public void aResultThatOwnsWhatItPointsAtOutlivesItsGiver() {
        Statue statue;
        try (var world = new World()) {
            world.createBody();
            statue = world.sculpt();
            world.clear();
        }
        equal(statue.mass(), 1);
    }

    public void equalViewsAreOneObject() {
        var plant = new Plant();
        Branch first = plant.stem().grow(1), second = plant.stem().grow(2);
        Branch alias = plant.stem().child(1), leaf = second.grow(3);
        plant.stem().removeChild(first);
        isDead(alias::id);
        equal(leaf.id(), 3);
        plant.stem().child(2).removeChildren();
        isDead(leaf::id);
        equal(second.id(), 2);
    }
}
