package tests.scalars;

import static tests.Check.*;

import java.util.List;
import java.util.function.LongUnaryOperator;
import scalars.*;

public class JavaTest {
    private static void keepsItsRange(LongUnaryOperator same, long least, long most) {
        for (long value : new long[] {least, 0, most}) equal(same.applyAsLong(value), value);
    }

    private static void isChecked(String name, LongUnaryOperator same, long most) {
        keepsItsRange(same, 0, most);
        for (long value : new long[] {-1, most + 1}) {
            raises(IllegalArgumentException.class,
                name + "() argument 'value' must be from 0 to " + most,
                () -> same.applyAsLong(value));
        }
    }

    public void signedIntegersKeepTheirRange() {
        keepsItsRange(value -> Functions.sameI8((byte) value), Byte.MIN_VALUE, Byte.MAX_VALUE);
        keepsItsRange(value -> Functions.sameI16((short) value), Short.MIN_VALUE, Short.MAX_VALUE);
        keepsItsRange(
            value -> Functions.sameI32((int) value), Integer.MIN_VALUE, Integer.MAX_VALUE);
        keepsItsRange(Functions::sameI64, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    public void unsignedIntegersAreRangeChecked() {
        isChecked("sameU8", value -> Functions.sameU8((int) value), 0xFF);
        isChecked("sameU16", value -> Functions.sameU16((int) value), 0xFFFF);
        isChecked("sameU32", Functions::sameU32, 0xFFFF_FFFFL);
        keepsItsRange(Functions::sameU64, 0, 0xFFFF_FFFF_FFFF_FFFFL);
    }

    public void platformWidths() {
        equal(Functions.sameLong(Long.MIN_VALUE), Long.MIN_VALUE);
        equal(Long.toUnsignedString(Functions.sameSize(-1)), "18446744073709551615");
    }

    public void floats() {
        equal(
            List.of(Functions.sameFloat(0.5f), Functions.sameDouble(0.1), Functions.sameDouble(3)),
            List.of(0.5f, 0.1, 3.0));
        equal(Functions.sameFloat(Float.POSITIVE_INFINITY), Float.POSITIVE_INFINITY);
        isTrue(Float.isNaN(Functions.sameFloat(Float.NaN)));
    }

    public void boolCharAndAddress() {
        isTrue(Functions.negate(false));
        equal(Functions.nextLetter('a'), 'b');
        equal(Functions.sameAddress(4096), 4096L);
    }

    public void aCharIsOneByteOfUtf8() {
        raises(IllegalArgumentException.class, "nextLetter() argument 'letter'",
            () -> Functions.nextLetter('€'));
        raises(IllegalArgumentException.class, "nextLetter() argument 'letter'",
            () -> Functions.nextLetter('é'));
    }

    public void manyArguments() {
        equal(Functions.sumOfMany(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14), 105.0);
    }
}
