package tests.rust_ownership;

import static tests.Check.*;

import java.util.List;
import java.util.function.BiConsumer;
import rust_ownership.*;

public class JavaTest {
    public JavaTest() {
        everyJarIsDroppedOnce();
    }

    private static void everyJarIsDroppedOnce() {
        eventually(() -> Functions.alive() <= 0);
        equal(Functions.alive(), 0L);
    }

    public void selfByValueMoves() {
        try (var jar = new Jar(2)) {
            equal(jar.doubled().size(), 4L);
            raises(IllegalStateException.class, "moved", jar::size);
        }
        everyJarIsDroppedOnce();
    }

    public void anArgumentByValueMoves() {
        try (var jar = new Jar(2); var other = new Jar(3)) {
            jar.absorb(other);
            equal(List.of(jar.size(), Functions.alive()), List.of(5L, 1L));
            raises(
                IllegalStateException.class, "argument 'other' was moved", () -> jar.absorb(other));
        }
        everyJarIsDroppedOnce();
    }

    public void anArgumentMovesEvenIfTheCallIsRefused() {
        try (var jar = new Jar(1)) {
            raises(IllegalArgumentException.class, "utf-8",
                () -> Functions.label(jar, new byte[] {(byte) 0xff}));
            raises(IllegalStateException.class, "moved", jar::size);
        }
        everyJarIsDroppedOnce();
    }

    public void onlySharedReferencesMayAlias() {
        try (var jar = new Jar(2)) {
            isTrue(jar.sameSize(jar));
            raises(IllegalArgumentException.class, "overlap", () -> jar.pour(jar));
            equal(jar.size(), 2L);
        }
        everyJarIsDroppedOnce();
    }

    public void anObjectCannotMoveWhileTheCallBorrowsIt() {
        for (var call : List.<BiConsumer<Jar, Jar>>of(Jar::absorb, Functions::smash)) {
            try (var jar = new Jar(1)) {
                raises(IllegalArgumentException.class, "", () -> call.accept(jar, jar));
            }
        }
        everyJarIsDroppedOnce();
    }

    public void aFieldOverlapsItsStructButNotItsSibling() {
        try (var shelf = new Shelf(new Jar(1), new Jar(2))) {
            shelf.getLeft().pour(shelf.getRight());
            equal(shelf.getLeft().size(), 3L);
            raises(IllegalArgumentException.class, "overlap", () -> shelf.fill(shelf.getRight()));
        }
        everyJarIsDroppedOnce();
    }

    public void aFieldCannotMoveOutAndEndsWithItsStruct() {
        try (var shelf = new Shelf(new Jar(1), new Jar(2))) {
            var left = shelf.getLeft();
            raises(IllegalArgumentException.class, "give away", left::doubled);
            shelf.clear();
            raises(IllegalStateException.class, "Jar.size()", left::size);
        }
        everyJarIsDroppedOnce();
    }
}
