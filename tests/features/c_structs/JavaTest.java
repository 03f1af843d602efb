package tests.c_structs;

import static tests.Check.*;

import c_structs.*;

public class JavaTest {
    public void structsByValue() {
        equal(Functions.swapped(new pair(1, 2)), new pair(2, 1));
        equal(new pair(1, 2).getClass_(), 1);
        equal(new pair(1, 2).getNew(), 2);
    }

    public void aPointerFieldKeepsItsText() {
        try (var line = new stat_line()) {
            equal(line.getTitle(), null);
            line.setTitle("x".repeat(40));
            line.getRange().setNew(1);
            line.getOptions().setVerbose(true);
            collect();
            equal(Functions.statLine(line), 42);
            equal(line.getTitle(), "x".repeat(40));
        }
    }

    public void aCEnumIsMadeFromAnIntegerToo() {
        equal(Functions.modeBits(Functions.MODE_READ.or(Functions.MODE_WRITE)), 3);
        equal(Functions.modeBits(mode.of(2)), 2);
    }

    public void anInlineFunctionBehindAMacro() {
        equal(Functions.triple(2), 6);
    }

    public void namesThatTheShimOrTheStandardLibraryHas() {
        equal(Functions.div(1, 4), 0.25);
        equal(Functions.size, 8);
    }

    public void anUnnamedEnumInAStructHasTheFilesScope() {
        equal(new token(Functions.TOKEN_WORD).getKind(), 1L);
    }
}
