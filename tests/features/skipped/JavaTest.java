package tests.skipped;

import static tests.Check.*;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import skipped.*;

public class JavaTest {
    public void whatFailsIsSkippedAlone() {
        equal(List.of(Functions.defined(), Functions.withDefault(3), new Money().getCents()),
            List.of(7, 3, 5));
        var bound = Stream.of(Functions.class.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .map(method -> method.getName() + "/" + method.getParameterCount());
        equal(bound.sorted().toList(), List.of("defined/0", "withDefault/1"));
        equal(Functions.class.getFields().length, 0);
        isTrue(Stream.of(Ghost.class.getConstructors())
                .noneMatch(each -> each.getParameterCount() == 0));
    }
}
