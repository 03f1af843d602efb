package tests.cells;

import static tests.Check.*;

import cells.*;
import java.util.List;

public class JavaTest {
    public void aCellGoesInAndOut() {
        var number = new Ref<>(41);
        var mode = new Ref<>(Mode.Idle);
        Ref<String> text = new Ref<>("hey"), name = new Ref<>();
        Functions.increment(number);
        Functions.start(mode);
        Functions.shout(text);
        Functions.nameOf(name);
        equal(List.of(number.get(), mode.get(), text.get(), name.get()),
            List.of(42, Mode.Busy, "hey!", "ada"));
    }

    public void aCellThatIsNotWrittenStays() {
        var half = new Ref<>(-1.0);
        isTrue(!Functions.tryHalve(3, half));
        equal(half.get(), -1.0);
        isTrue(Functions.tryHalve(4, half));
        equal(half.get(), 2.0);
    }

    public void aMissingCellWouldLoseTheWrite() {
        raises(NullPointerException.class, "increment() argument 'value' is null",
            () -> Functions.increment(null));
    }

    public void aKeptCellIsLiveBothWays() {
        try (var formula = new Formula()) {
            var x = new Ref<>(1.5);
            formula.define(x);
            equal(formula.doubled(), 3.0);
            equal(x.get(), 3.0);
            x.set(10.0);
            x = null;
            collect();
            equal(formula.doubled(), 20.0);
        }
    }

    public void aReferenceResultIsALiveCell() {
        var formula = new Formula();
        var uses = formula.uses();
        uses.set(6);
        equal(formula.getUses(), 6);
        formula.close();
        raises(IllegalStateException.class, "closed", uses::get);
    }

    public void anObjectComesOutAndKeepsItsGiver() {
        var tool = new Ref<Tool>();
        new Formula().findTool(tool);
        collect();
        equal(tool.get().getWeight(), 4);
    }
}
