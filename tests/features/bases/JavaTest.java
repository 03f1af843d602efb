package tests.bases;

import static bases.Functions.*;
import static tests.Check.*;

import bases.*;
import java.util.List;

public class JavaTest {
    public JavaTest() {
        eventually(() -> File.getAlive() == 0);
    }

    private static class Own extends File {
        @Override
        public String read() {
            return super.read() + "!";
        }

        @Override
        public int write(String text) {
            return super.write(text) * pending();
        }
    }

    public void aConversionFindsEachBase() {
        try (var both = new Amphibian()) {
            equal(List.of(tagOf(both), wheelsOf(both.asCar())), List.of(11, 33));
        }
    }

    public void aClassHasTheMembersOfEveryBase() {
        var both = new Amphibian();
        var file = new File();
        var box = new Box();
        both.setTag(1);
        file.setQueued(7);
        box.setDepth(6);
        equal(List.of(both.getHull(), both.getWheels(), tagOf(both)), List.of(22, 33, 1));
        equal(List.of(file.position(), file.pending(), file.write("ab")), List.of(1, 7, 2));
        equal(List.of(box.getWidth(), box.doubled(), depthOf(box.asDepth())), List.of(4, 12, 6));
    }

    public void anObjectComesBackAsItselfThroughAnyBase() {
        var both = new Amphibian();
        equal(List.of(asAsset(both), asCar(both)), List.of(both, both));
        equal(asAsset(both).getClass(), Amphibian.class);
    }

    public void theMethodsOfEveryBaseAreOverridden() {
        var own = new Own();
        equal(List.of(readFrom(own), writeTo(own.asWriter())), List.of("read!", 8));
        equal(own.asWriter().write("a"), 2);
        isTrue(sameWriter(own.asWriter()).as(Own.class) == own);
    }

    public void anotherBaseKeepsTheSubclassAliveButNotOpen() {
        Writer writer = new Own().asWriter();
        collect();
        equal(writeTo(writer), 8);
        writer.as(File.class).close();
        equal(File.getAlive(), 0);
    }

    public void aSubclassWithAVirtualBase() {
        var own = new Amphibian() {};
        equal(
            List.of(tagOf(own), wheelsOf(own.asCar()), asAsset(own) == own), List.of(11, 33, true));
    }

    public void theBaseInADiamondIsTheSideThatOverrides() {
        var heavy = new Both() {
            @Override
            public int weight() {
                return super.weight() + 5;
            }
        };
        var tall = new Both() {
            @Override
            public int height() {
                return 9;
            }
        };
        var all = List.of(new Both(), heavy, tall);
        equal(all.stream().map(it -> weigh(it.asRight())).toList(), List.of(23, 73, 29));
    }

    public void aResultIsCastToItsMostDerivedBoundType() {
        try (Writer file = openWriter(true); Writer unlisted = openUnlisted()) {
            equal(List.of(file.as(File.class).read(), file.as(Reader.class).position()),
                List.of("read", 1));
            equal(List.of(unlisted.as(File.class).write(""), File.getAlive()), List.of(-1, 2));
        }
        equal(File.getAlive(), 0);
    }

    public void castsAreChecked() {
        equal(openWriter(false).as(File.class), null);
        equal(new Writer().as(Reader.class), null);
        equal(new File().as(Own.class), null);
        equal(new Depth().as(Box.class), null);
    }

    public void anAddressComesBackAsItsObject() {
        try (var own = new Own(); var file = new File()) {
            equal(pendingAt(file.nativeAddress()), 2);
            equal(NativeObject.unsafeBorrow(File.class, file.nativeAddress()), file);
            isTrue(NativeObject.unsafeBorrow(File.class, own.nativeAddress()) == own);
            raises(IllegalArgumentException.class, "has an owner",
                () -> NativeObject.unsafeAdopt(File.class, file.nativeAddress()));
            equal(NativeObject.unsafeBorrow(File.class, 0), null);
        }
    }

    public void anAddressIsBorrowedOrOwned() {
        long address = newFileAddress();
        try (var borrowed = NativeObject.unsafeBorrow(File.class, address)) {
            borrowed.setQueued(9);
        }
        equal(File.getAlive(), 1);
        try (var owned = NativeObject.unsafeAdopt(File.class, address)) {
            equal(owned.pending(), 9);
        }
        equal(File.getAlive(), 0);
    }
}
