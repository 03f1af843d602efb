package tests.clashes;

import static clashes.Functions_.*;
import static tests.Check.*;

import clashes.*;
import java.util.List;

public class JavaTest {
    public void enums() {
        equal(next(mode.Integer), mode.Long);
        equal(List.of(mode.value_.value(), native_.value()), List.of(2, 7));
        equal(Key.Last.value(), 0xffffffffL);
        equal(Animal.outer(Key.Second), 1);
        equal(code(410), Code.Gone);
        raises(IllegalArgumentException.class, "\"Code\" = { open = true }", () -> code(404));
    }

    public void typesKeepTheirNamesUnlessThatHidesThePackage() {
        equal(new clashes_().getId() + new clashes_().clashes(), 3);
        equal(new clashes.System().getMath() + new Functions().getBw(), 10);
        isTrue(new NativeObject() instanceof NativeObject_);
    }

    public void methodsThatEveryObjectHas() {
        var object = new clashes.Override();
        equal(object.toString(), "text");
        equal(List.of(object.hashCode_(), object.wait_(1), object.notify(2), object.finalize_()),
            List.of(4, 1, 2, 5));
    }

    public void aMethodThatHidesAnother() {
        var cat = new Cat();
        equal(
            List.of(cat.legs(), cat.legs_(), Cat.count(), cat.count_()), List.of(2, "four", 1, 9));
        equal(List.of(cat.getSize(), cat.getSize_()), List.of(100, 1));
        Cat same = cat.self();
        equal(same, cat);
    }

    public void overloadsThatJavaCannotTellApart() {
        var shelf = new Shelf();
        equal(List.of(shelf.at(0).get(), shelf.frozen().atConst(0)), List.of(8, -8));
        equal(List.of(touch(shelf), touch(shelf.frozen())), List.of(1, 2));
        equal(List.of(width(1), widthUint16T(1)), List.of(32, 16));
        equal(List.of(read(new Ref<>(0)), readDoublePtr(new Ref<>(0.0))), List.of(1, 2));
        equal(keywords(1, 2, 3, 4, 5, 6), 21);
    }

    public void anExceptionsMembers() {
        var busy = raises(BusyError.class, "busy", () -> beBusy());
        isTrue(IndexOutOfBoundsException.class.isInstance(busy));
        equal(busy.getMessage_() + busy.getMessage__(), 3);
    }

    public void textStaysText() {
        equal(größe(), 1);
        equal(kLatin, new byte[] {'c', 'a', 'f', (byte) 0xe9});
        equal(kQuoted,
            "\\"
                + "u0022 \" \r\n ${x} \u2028");
    }
}
