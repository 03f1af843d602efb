import gzip
import zlib

DATA = b"bindings \0\xff" * 1000


def test_compress_and_restore(m):
    packed, length = bytearray(m.compress_bound(len(DATA))), m.Ref(0)
    assert m.compress(packed, length, DATA) == m.Z_OK
    del packed[length.value :]
    assert zlib.decompress(packed) == DATA
    restored = bytearray(len(DATA))
    assert m.uncompress(restored, length, packed) == m.Z_OK
    assert (restored, length.value) == (DATA, len(DATA))


def test_a_small_buffer_is_not_overrun(m):
    assert m.uncompress(bytearray(10), m.Ref(10**6), zlib.compress(DATA)) == m.Z_BUF_ERROR


def test_checksums_and_constants(m):
    assert m.crc32(0, DATA) == zlib.crc32(DATA)
    assert m.zlib_version() == m.ZLIB_VERSION


def test_a_file_closes_itself(m, tmp_path):
    with m.gzopen(str(tmp_path / "data.gz"), "wb") as file:
        assert file.write(DATA) == len(DATA)
    assert gzip.decompress((tmp_path / "data.gz").read_bytes()) == DATA
