package tests.hinted;

import static tests.Check.*;

import hinted.*;
import java.lang.ref.Reference;
import java.util.List;

public class JavaTest {
    public JavaTest() {
        eventually(() -> Item.getAlive() == 0);
    }

    public void ownedAndOut() {
        var lent = new Shelf().lend();
        var opened = Functions.open();
        equal(List.of(opened.result(), opened.version(), Item.getAlive()), List.of(0, 2, 2));
        Reference.reachabilityFence(lent);
        Reference.reachabilityFence(opened);
        lent = null;
        opened = null;
        eventually(() -> Item.getAlive() == 0);
    }

    public void takesAndDestroys() {
        try (var shelf = new Shelf(); var item = new Item()) {
            shelf.absorb(item);
            raises(IllegalStateException.class, "moved", item::value);
            var inside = shelf.peek();
            shelf.scrap(inside);
            raises(IllegalStateException.class, "destroyed", inside::value);
            equal(Item.getAlive(), 0);
        }
    }

    public void invalidates() {
        try (var shelf = new Shelf()) {
            shelf.absorb(new Item());
            var item = shelf.peek();
            var note = shelf.getNote();
            shelf.reset();
            equal(note.getText(), "note");
            shelf.step();
            raises(IllegalStateException.class, "invalidated", note::getText);
            isTrue(item.getValid());
        }
    }

    public void requiresAndBytes() {
        try (var item = new Item()) {
            equal(item.value(), new byte[] {(byte) 0xff, 0});
            item.setValid(false);
            raises(IllegalStateException.class, "requires store::Item::Valid", item::value);
        }
    }

    public void nullableLengthRenameAndSkip() {
        isTrue(Functions.isNull(null));
        equal(
            List.of(Functions.last(new int[] {1, 2, 3}), Functions.twice(4), Functions.scale(4, 3)),
            List.of(3, 8, 12));
        isTrue(!hasMethod(Functions.class, "internalA") && hasMethod(Functions.class, "internalB"));
    }

    public void blockingLetsOtherThreadsAndTheCollectorRun() throws InterruptedException {
        var waiter = Thread.ofPlatform().daemon().start(Functions::wait_);
        eventually(Functions::isWaiting);
        collect();
        Functions.wake();
        waiter.join();
        isTrue(!Functions.isWaiting());
    }
}
