package tests.keeping;

import static tests.Check.*;

import java.lang.ref.Reference;
import java.util.stream.Stream;
import keeping.*;

public class JavaTest {
    public JavaTest() {
        Functions.destroyed();
    }

    private static void awaitDestroyed(String expected) {
        awaitLog(Functions::destroyed, expected);
    }

    public void aChildKeepsTheParentThatItPointsBackAt() {
        var actor = new Actor();
        new Scene().addActor(actor);
        awaitDestroyed("");
        equal(actor.sceneName().substring(0, 6), "a name");
        actor = null;
        awaitDestroyed("SA");
    }

    public void textThatIsStoredAsAViewLasts() {
        try (var index = new Index(); var word = new Piece()) {
            index.add("a".repeat(40));
            index.add("b".repeat(40));
            Functions.firstWord("c".repeat(40) + " d", word);
            collect();
            equal(index.joined(), "a".repeat(40) + "b".repeat(40));
            equal(word.text(), "c".repeat(40));
        }
    }

    public void aStoredReferenceToATemporaryIsNotBound() {
        isTrue(Stream.of(Gain.class.getConstructors())
                .noneMatch(each -> each.getParameterTypes()[0] == double.class));
    }

    public void anOpaqueObjectKeepsWhatItMayStore() {
        var mixer = new Mixer();
        mixer.enableLogging(new Sink());
        mixer.setSink(new Sink(), 0);
        mixer.setSink(new Sink(), 1);
        mixer.remember(new Sink());
        awaitDestroyed("");
        Reference.reachabilityFence(mixer);
        mixer = null;
        awaitDestroyed("MKKKK");
    }

    public void initialisingAnObjectKeepsNothing() {
        Functions.counterInit(new counter());
        awaitDestroyed("C");
    }
}
