package tests.members;

import static tests.Check.*;

import java.util.List;
import members.*;

public class JavaTest {
    public void usingDeclarations() {
        var derived = new Derived(4);
        equal(List.of(derived.getId(), derived.pick(0), derived.pick(""), derived.secret()),
            List.of(4, 1, 2, 7));
        equal(Derived.version(), 9);
    }

    public void aChainAndAFriend() {
        equal(Functions.totalOf(new Builder().add(1).add(2)), 3);
    }

    public void aStoredReferenceToAStringStaysValid() {
        var caption = new Caption("x".repeat(60));
        equal(new Caption("y").size(), 1L);
        equal(caption.size(), 60L);
    }

    public void aResultIsConstructedInItsPlace() {
        equal(Functions.makeInline().text(), "self");
    }

    public void anRvalueReferenceLeavesACopyableObjectUsable() {
        var token = new Token();
        Functions.spend(token);
        isTrue(token.isSpent());
    }

    public void aDestructorThatThrowsStillEndsItsObject() {
        var grumpy = new Grumpy();
        grumpy.close();
        isTrue(grumpy.toString().contains("Grumpy") && grumpy.toString().contains("closed"));
        raises(IllegalStateException.class, "closed", () -> new Grumpy(grumpy));
    }
}
