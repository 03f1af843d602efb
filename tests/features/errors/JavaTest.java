package tests.errors;

import static tests.Check.*;

import errors.*;
import java.util.List;

public class JavaTest {
    public void everyExceptionIsCaught() {
        raises(NativeException.class, "déjà vu", () -> Functions.fail(0));
        raises(IllegalArgumentException.class, "invalid", () -> Functions.fail(1));
        raises(IndexOutOfBoundsException.class, "far", () -> Functions.fail(2));
        raises(ArithmeticException.class, "much", () -> Functions.fail(3));
        raises(OutOfMemoryError.class, "bad_alloc", () -> Functions.fail(4));
        raises(NativeException.class, "int: 42", () -> Functions.fail(5));
        raises(NativeException.class, "literal", () -> Functions.fail(6));
        equal(Functions.fail(7), 7);
    }

    public void aClassHasItsHierarchyAndMembers() {
        equal(ParseError.class.getSuperclass(), StoreError.class);
        equal(StoreError.class.getSuperclass(), NativeException.class);
        var error = raises(ParseError.class, "", Functions::parse);
        equal(error.getMessage(), "bad syntax");
        equal(List.of(error.getLine(), error.nextLine()), List.of(7, 8));
    }

    public void aClassThatIsOnlySeenThrown() {
        equal(raises(Refusal.class, "", Functions::refuse).getCode(), 403);
    }

    public void aConstructorThatThrowsMakesNothing() {
        raises(StoreError.class, "blown", () -> new Fuse(true));
        equal(Fuse.getAlive(), 0);
    }
}
