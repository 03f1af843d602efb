package tests.zlib_;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static tests.Check.*;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import zlib_.*;

public class JavaTest {
    private static final byte[] DATA = "bindings \0ÿ".repeat(1000).getBytes(ISO_8859_1);

    public void compressAndRestore() throws IOException {
        var room = new byte[(int) Functions.compressBound(DATA.length)];
        var length = new Ref<>(0L);
        equal(Functions.compress(room, length, DATA), Functions.Z_OK);
        byte[] packed = Arrays.copyOf(room, length.get().intValue());
        try (var inflated = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            equal(inflated.readAllBytes(), DATA);
        }
        var restored = new byte[DATA.length];
        equal(Functions.uncompress(restored, length, packed), Functions.Z_OK);
        equal(restored, DATA);
        equal(length.get(), (long) DATA.length);
    }

    public void aSmallBufferIsNotOverrun() throws IOException {
        try (var deflated = new DeflaterInputStream(new ByteArrayInputStream(DATA))) {
            equal(
                Functions.uncompress(new byte[10], new Ref<>(1_000_000L), deflated.readAllBytes()),
                Functions.Z_BUF_ERROR);
        }
    }

    public void checksumsAndConstants() {
        var checksum = new CRC32();
        checksum.update(DATA);
        equal(Functions.crc32(0, DATA), checksum.getValue());
        equal(Functions.zlibVersion(), Functions.ZLIB_VERSION);
    }

    public void aFileClosesItself() throws IOException {
        Path path = Files.createTempFile("data", ".gz");
        try {
            try (var file = Functions.gzopen(path.toString(), "wb")) {
                equal(file.write(DATA), DATA.length);
            }
            try (var unzipped = new GZIPInputStream(Files.newInputStream(path))) {
                equal(unzipped.readAllBytes(), DATA);
            }
        } finally {
            Files.delete(path);
        }
    }
}
