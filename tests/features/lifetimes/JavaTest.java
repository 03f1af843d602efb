package tests.lifetimes;

import static tests.Check.*;

import java.util.List;
import lifetimes.*;

public class JavaTest {
    // Each test ends with all that it made destroyed, so that none shows in another's log.
    public JavaTest() {
        Functions.destroyed();
    }

    private static void awaitDestroyed(String expected) {
        awaitLog(Functions::destroyed, expected);
    }

    public void aBorrowKeepsItsRoot() {
        var leaf = new Tree().root().addChild(1).addChild(2);
        var cursor = new Tree().cursor();
        awaitDestroyed("");
        equal(List.of(leaf.id(), leaf.parent().id(), cursor.id()), List.of(2, 1, 0));
        leaf = null;
        cursor = null;
        awaitDestroyed("TT");
    }

    public void closingARootEndsItsBorrows() {
        Node root;
        Cursor cursor;
        try (var tree = new Tree()) {
            root = tree.root();
            cursor = tree.cursor();
        }
        equal(Functions.destroyed(), "T");
        raises(IllegalStateException.class, "closed", root::id);
        raises(IllegalStateException.class, "closed", cursor::id);
    }

    public void aLongWalkBuildsNoChain() {
        try (var tree = new Tree()) {
            var root = tree.root();
            for (int number = 0; number < 100_000; number++) root.addChild(number);
            Node first = root.firstChild(), last = first;
            for (var node = first; node != null; node = node.nextSibling()) last = node;
            root.deleteChild(first);
            equal(last.id(), 99_999);
        }
    }

    public void aKillReachesEveryWrapperAndDescendant() {
        try (var tree = new Tree()) {
            var root = tree.root();
            Node child = root.addChild(1), other = root.addChild(2), leaf = child.addChild(3);
            root.deleteChild(root.firstChild());
            for (var killed : List.of(child, leaf)) {
                raises(IllegalStateException.class, "\"Node::delete_child\" = { destroys = [] }",
                    killed::id);
            }
            equal(List.of(other.id(), root.addChild(4).id()), List.of(2, 4));
        }
    }

    public void onlyAPlainClearKills() {
        try (var tree = new Tree()) {
            var root = tree.root();
            tree.clearMarks();
            equal(root.id(), 0);
            tree.clear();
            raises(IllegalStateException.class, "invalidated by Tree::clear", root::id);
            equal(tree.root().id(), 0);
        }
    }

    public void aSetterKeepsOnlyTheLatest() {
        var door = new Door();
        door.setBell(new Bell("a"));
        door.setBell(new Bell("b"));
        door.setSign("s".repeat(30));
        awaitDestroyed("a");
        equal(door.push(),
            "b"
                + "s".repeat(30));
        door = null;
        awaitDestroyed("Db");
    }

    public void otherKeepsAccumulate() {
        try (var door = new Door()) {
            try (var first = new Bell("a"); var second = new Bell("b")) {
                door.addBell(first);
                door.addBell(second);
            }
            equal(door.push(), "ab");
            equal(Functions.destroyed(), "");
        }
        isTrue(Functions.destroyed().matches("D(ab|ba)"));
    }

    public void whatABodyOnlyReadsIsNotKept() {
        try (var door = new Door()) {
            equal(door.knock(new Bell("a")), "a");
            awaitDestroyed("a");
        }
    }

    public void aKeptObjectOutlastsItsOwnClose() {
        var door = new Door();
        var bell = new Bell("a");
        door.setBell(bell);
        bell.close();
        equal(door.push(), "a");
        equal(Functions.destroyed(), "");
        door.close();
        equal(Functions.destroyed(), "Da");
    }

    public void aCopiedStructPassesOnWhatItKeeps() {
        var options = new Options();
        options.setBell(new Bell("a"));
        try (var alarm = new Alarm(options)) {
            options.setBell(null);
            options = null;
            awaitDestroyed("");
            equal(alarm.sound(), "a");
        }
        awaitDestroyed("a");
    }

    public void aCycleIsCollected() {
        Door first = new Door(), second = new Door();
        first.setPartner(second);
        second.setPartner(first);
        first = second = null;
        awaitDestroyed("DD");
    }

    public void aUniquePointerMoves() {
        Bell taken;
        try (var safe = new Safe(); var other = new Safe(); var bell = new Bell("a")) {
            safe.put(bell);
            raises(IllegalStateException.class, "moved into Safe::put", bell::ring);
            raises(IllegalArgumentException.class, "not the caller's to give away",
                () -> other.put(safe.peek()));
            taken = safe.take();
        }
        awaitDestroyed("");
        equal(taken.ring(), "a");
        taken = null;
        awaitDestroyed("a");
    }

    public void anObjectThatMovesInAndOutStillKeeps() {
        var door = new Door();
        door.setBell(new Bell("a"));
        door = Functions.pass(door);
        awaitDestroyed("");
        equal(door.push(), "a");
        door = null;
        awaitDestroyed("Da");
    }
}
