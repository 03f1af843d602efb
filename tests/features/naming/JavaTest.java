package tests.naming;

import static tests.Check.*;

import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import naming.*;

public class JavaTest {
    /** A generated file, from the jar of sources that lies beside the library's. */
    private static String source(String file) throws Exception {
        var jar =
            Path.of(Functions.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (var sources = FileSystems.newFileSystem(jar.resolveSibling("naming-sources.jar"))) {
            return Files.readString(sources.getPath("naming", file));
        }
    }

    public void namespacesNestAndInlineOnesVanish() {
        var well = new naming.farm.Well();
        equal(well.getId(), 1);
        equal(new naming.farm.east.Well.Pump().getId(), 2);
        equal(new naming.city.Well().getId(), 3);
        equal(naming.city.Functions.idOf(well), 1);
    }

    public void functionsAndParametersFollowTheConvention() throws Exception {
        equal(naming.city.Functions.firstChildElement(5, 2), 3);
        equal(naming.city.Functions.asUInt64(), 64);
        equal(naming.city.Functions.import_(), 1);
        isTrue(source("city/Functions.java").contains("firstChildElement(int from, int maxDepth)"));
    }

    public void aLegalNameWinsAClash() {
        equal(Arrays.toString(naming.city.Flow.values()), "[None, None_, lambda]");
        equal(naming.city.Functions.getValue(), 1);
        equal(naming.city.Functions.getValue_(), 2);
    }

    public void aDeclaredNameWinsOverAGeneratedOne() {
        var thing = new naming.city.Object();
        equal(List.of(thing.close(), thing.getStr(), thing.toString_()), List.of(5, 6, 7));
        equal(new naming.city.String().text(), "text");
        equal(new Ref().getId(), 4);
        equal(new Ref_<>(1).get(), 1);
    }

    public void aCommentStaysText() throws Exception {
        String escaped = "Ends with \"quotes\", a &#92; backslash, a &lt;b&gt;tag&lt;/b&gt; &amp; "
            + "&#92;u0022 \"\"\"";
        isTrue(source("city/Functions.java").contains(escaped));
    }
}
