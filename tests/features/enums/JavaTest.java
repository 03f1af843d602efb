package tests.enums;

import static tests.Check.*;

import enums.*;
import java.util.List;
import java.util.stream.Stream;

public class JavaTest {
    public void valuesAreExact() {
        equal(Grant.Root.value(), 1L << 63);
        equal(List.of(Gear.Reverse.value(), Gear.Top.value()), List.of(-1, 4));
        isTrue(Functions.isRoot(Grant.Root) && !Functions.isRoot(Grant.View));
        equal(Functions.sameGear(Gear.Reverse), Gear.Reverse);
    }

    public void unscopedEnumeratorsAlsoStandOutside() {
        equal(Functions.Bold, Style.Bold);
        equal(Functions.Strong, Style.Bold);
        equal(new Lamp().getState(), Lamp.On);
        equal(Lamp.On, Lamp.State.On);
        equal(Functions.kUnnamed, 9);
        isTrue(Stream.of(Functions.class.getFields())
                .noneMatch(field -> field.getName().equals("Root")));
    }

    public void unlistedValuesAreKept() {
        equal(Functions.allStyles().value(), 7);
        isTrue(Functions.allStyles().has(Style.Italic));
        equal(Functions.styleBits(Style.Bold.or(Style.Underlined)), 5);
        equal(Functions.nextId(Id.of(41)), Id.of(42));
        raises(IllegalArgumentException.class, "200", () -> Gear.of(200));
    }

    public void anEnumIsNeverNull() {
        raises(NullPointerException.class, "sameGear() argument 'gear' is null",
            () -> Functions.sameGear(null));
        raises(NullPointerException.class, "styleBits() argument", () -> Functions.styleBits(null));
    }

    public void aMemberIsFoundByItsNameOrItsValue() {
        equal(Lamp.State.valueOf("On"), Lamp.On);
        equal(Lamp.State.of(Lamp.On.value()), Lamp.On);
    }
}
