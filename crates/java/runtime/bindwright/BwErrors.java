package bw_module.bindwright;

import bw_module.NativeException;
import java.nio.charset.StandardCharsets;

/** Makes exceptions of the library's errors, and of the glue's refusals. */
public final class BwErrors {
    /** The fields of a `bw_error`. */
    private static final int KIND = 0, TYPE = 4, MESSAGE = 8, SIZE = 16, OBJECT = 24;

    /** Those of `bw_error_kind` and of `bw_refusal`. */
    private static final int INVALID_ARGUMENT = 2, OUT_OF_RANGE = 3, OVERFLOW = 4,
                             OUT_OF_MEMORY = 5, PANIC = 6, HOST = 7, PURE = 8;
    static final int IS_NULL = 16, HAS_ENDED = 17, IS_CONST = 18, IS_UNREADY = 21, IS_TOO_DEEP = 22;

    /** The position of an override's result. */
    private static final int RESULT = -2;

    private BwErrors() {}

    /** Clears the address of an error, and frees that. Gives the object that was thrown, if any. */
    static BwHolder discard(long slot) {
        long error = Bw.peek(slot, 8);
        Bw.poke(slot, 8, 0);
        return BwObjects.hold(BwLibrary.call(BwLibrary.TAKE_ERROR, error));
    }

    /** Throws if a call has failed. `label` has its name and its parameters', between spaces. */
    public static void check(long slot, String label) {
        if (Bw.peek(slot, 8) != 0) throw take(slot, label);
    }

    private static RuntimeException take(long slot, String label) {
        long error = Bw.peek(slot, 8);
        int kind = (int) Bw.peek(error + KIND, 4), type = (int) Bw.peek(error + TYPE, 4);
        byte[] text = BwText.read(Bw.peek(error + MESSAGE, 8), Bw.peek(error + SIZE, 8));
        Object own = kind == HOST ? BwTokens.get(Bw.peek(error + OBJECT, 8)) : null;
        BwHolder thrown = discard(slot);
        if (own != null) return BwLibrary.unchecked((Throwable) own);
        String message = new String(text, StandardCharsets.UTF_8);
        if (kind >= IS_NULL) return refusal(kind, type, label, message);
        if (type >= 0)
            return BwLibrary.unchecked((Throwable) BwTypes.exception(type, message, thrown));
        return switch (kind) {
            case INVALID_ARGUMENT -> new IllegalArgumentException(message);
            case OUT_OF_RANGE -> new IndexOutOfBoundsException(message);
            case OVERFLOW -> new ArithmeticException(message);
            case OUT_OF_MEMORY -> throw new OutOfMemoryError(message);
            case PANIC -> BwTypes.panic(message);
            case PURE -> new UnsupportedOperationException(message);
            default -> new NativeException(message);
        };
    }

    static RuntimeException refusal(int kind, int position, String label, String problem) {
        String[] names = label.split(" ");
        String message = problem;
        if (position == 0 || position > 0 && names[position].equals("this")) {
            message = names[0] + "(): the object " + problem;
        } else if (position > 0) {
            message = names[0] + "() argument '" + names[position] + "' " + problem;
        } else if (position == RESULT) {
            message = "the result of " + names[0] + "() " + problem;
        }
        return switch (kind) {
            case IS_NULL -> new NullPointerException(message);
            case HAS_ENDED, IS_UNREADY -> new IllegalStateException(message);
            case IS_CONST -> new UnsupportedOperationException(message);
            case IS_TOO_DEEP -> throw new StackOverflowError(message);
            default -> new IllegalArgumentException(message);
        };
    }
}
