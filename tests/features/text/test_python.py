import pytest


def test_nuls_survive(m):
    assert m.framed() == "p\0q"
    assert m.twice("a\0") == "a\0a\0"


def test_text_is_utf8(m):
    assert [m.octets(text) for text in ("", "é", "\U0001f680", b"\xff")] == [0, 2, 4, 1]
    assert m.twice("é" * 1000) == "é" * 2000
    assert m.consumed("gone") == "gone"


def test_bytes_that_are_not_utf8_come_back(m):
    assert m.latin1() == "caf\udce9"
    assert m.twice(m.latin1()).encode(errors="surrogateescape") == b"caf\xe9caf\xe9"


def test_a_result_may_point_into_an_argument(m):
    assert m.tail("x" + "y" * 100) == "y" * 100
    assert m.longer("a", "b" * 100) == "b" * 100


def test_c_strings(m):
    assert (m.c_length("héllo"), m.answer(True), m.answer(False)) == (6, "yes", None)
    with pytest.raises(ValueError, match=r"c_length\(\) argument 'text' has a NUL"):
        m.c_length("a\0b")
    with pytest.raises(TypeError, match="must be str or bytes, not None"):
        m.c_length(None)
