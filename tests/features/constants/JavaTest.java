package tests.constants;

import static tests.Check.*;

import constants.*;
import java.lang.reflect.Modifier;
import java.util.List;

public class JavaTest {
    public void macros() {
        equal(Functions.VERSION, 314);
        equal(Long.toUnsignedString(Functions.MASK), "18446744073709551615");
        equal(Functions.RATIO, 0.25f);
        equal(Functions.GREETING, "grüß dich \"*/\\");
        equal(Functions.SEPARATOR, ',');
        equal(List.of(Functions.N, Functions.U), List.of(4, 5));
        equal(Functions.DEFAULT_LEVEL, Level.High);
    }

    public void constants() throws NoSuchFieldException {
        equal(Functions.kLeast, Long.MIN_VALUE);
        equal(Functions.kEndless, Double.POSITIVE_INFINITY);
        equal(Functions.kName, "name");
        equal(Page.kRows, 25);
        isTrue(Functions.kEnabled);
        equal(Functions.kMotto(), "made at run time");
        isTrue(!hasMethod(Functions.class, "setKMotto"));
        isTrue(Modifier.isFinal(Functions.class.getField("kName").getModifiers()));
    }

    public void variablesAreLive() {
        Functions.setCounter(Functions.getCounter() + 1);
        Page.setPrinted(12);
        equal(List.of(Functions.readCounter(), Page.readPrinted(), Page.getPrinted()),
            List.of(6, 12, 12));
    }
}
