import java.util.Locale;
import pi.Functions;

/** Prints both ends of pi, as the C++ library computes it. */
public class Main {
    public static void main(String[] arguments) {
        String digits = Functions.digits();
        System.out.printf(Locale.ROOT, "pi to %,d decimals: %s...%s%n", digits.length() - 2,
            digits.substring(0, 32), digits.substring(digits.length() - 10));
    }
}
