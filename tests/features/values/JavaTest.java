package tests.values;

import static tests.Check.*;
import static values.Functions.*;

import java.lang.foreign.*;
import java.lang.ref.WeakReference;
import java.util.List;
import values.*;

public class JavaTest {
    public void aStructIsItsFields() {
        var pair = new Pair(200, 3);
        pair.swap();
        equal(pair, new Pair(3, 200));
        equal(pair.hashCode(), new Pair(3, 200).hashCode());
        equal(pair + " " + pair.sum() + " " + pair.getLargeCopy(),
            "Pair[small=3, large=200.0] 203.0 200.0");
        raises(IllegalArgumentException.class, "from 0 to 255", () -> pair.setSmall(256));
    }

    public void aStructInAStructIsAView() {
        var frame = new Frame(Frame.Right, true);
        frame.getPairs().get(1).setLarge(20);
        frame.getPairs().get(1).swap();
        frame.getGrid().get(1).set(2, (short) 300);
        equal(lastOf(frame), 321);
        equal(new Frame(frame), frame);
        raises(IndexOutOfBoundsException.class, "3", () -> frame.getGrid().get(0).get(3));
    }

    public void eitherMayBeNull() {
        var count = new Ref<>(0);
        equal(List.of(isGiven(), isGiven(null, count), isGiven(new Pair(), null)),
            List.of(false, false, true));
        equal(count.get(), 1);
    }

    public void arraysOfStructs() {
        Pair[] pairs = samples();
        swapAll(pairs);
        equal(pairs, new Pair[] {new Pair(2, 1), new Pair(4, 3)});
        raises(NullPointerException.class, "element", () -> swapAll(new Pair[1]));
        try (var arena = Arena.ofConfined()) {
            raises(IllegalArgumentException.class, "multiple of 16 bytes",
                () -> swapAll(arena.allocate(17, 8)));
        }
    }

    public void variablesAreLive() {
        getOrigin().swap();
        equal(getOrigin(), new Pair(6, 5));
        raises(UnsupportedOperationException.class, "is const", () -> unit().swap());
    }

    public void aKeptStructIsLiveBothWays() {
        var meter = new Meter();
        var frame = new Frame();
        var inside = frame.getPairs().get(1);
        meter.attach(inside);
        inside.setLarge(0.5);
        equal(meter.read(), 0.5);
        equal(frame.getPairs().get(1).getSmall(), 1);
        frame = null;
        inside = null;
        collect();
        equal(meter.read(), 1.5);
        meter.attach(meter.getOwn());
        equal(meter.read() + meter.getOwn().getSmall(), 23.0);
    }

    public void aViewEndsWithItsObject() {
        var meter = new Meter();
        Pair limit = meter.limit(), own = meter.getOwn();
        limit.setSmall(3);
        Pair copy = meter.getLimit();
        raises(UnsupportedOperationException.class, "is const", () -> meter.getFixed().setSmall(1));
        meter.close();
        equal(copy.getSmall(), 3);
        raises(IllegalStateException.class, "closed", limit::getSmall);
        raises(IllegalStateException.class, "closed", own::sum);
    }

    public void gettersGiveTheirOwnTypes() {
        equal(
            List.of(new Meter().ticks(), new Meter().widened()), List.of(4000000000L, 4000000000L));
    }

    public void anOddLayoutMakesAnObject() {
        Packed[] items = packedSamples();
        incrementAll(items);
        equal(items[0].getValue() + " " + items[1].getValue(), "3 7");
        items[1].close();
        raises(IllegalStateException.class, "'items' is closed", () -> incrementAll(items));
    }

    public void aKeptBufferStaysAliveUntilItIsReplaced() {
        var stream = new Stream();
        var buffer = Arena.ofAuto().allocate(2);
        var watcher = new WeakReference<>(buffer);
        stream.setNextOut(buffer);
        buffer = null;
        collect();
        stream.put(7);
        equal(watcher.get().get(ValueLayout.JAVA_BYTE, 0), (byte) 7);
        raises(IllegalArgumentException.class, "native",
            () -> stream.setNextOut(MemorySegment.ofArray(new byte[2])));
        stream.setNextOut(null);
        eventually(() -> watcher.get() == null);
    }

    public void aKeptCellHasOneAddress() {
        var scale = new Scale();
        var factor = new Ref<>(2.0);
        scale.define(factor);
        isTrue(scale.has(factor) && !scale.has(new Ref<>(2.0)));
    }
}
