import pytest


def test_a_hint_gives_a_fixed_length(m):
    matrix, out = [9.0] * 16, bytearray(4)
    m.identity(matrix)
    m.digest("a", out)
    assert (matrix[:6], out, m.primes()) == ([1, 0, 0, 0, 0, 1], b"aaaa", [2, 3, 5])
    with pytest.raises(ValueError, match="'m'"):
        m.identity([0.0] * 15)


def test_a_hint_leaves_the_length_to_the_caller(m):
    text = bytearray(b"abc\0")
    m.upcase(text)
    assert text == b"ABC\0"


def test_an_array_is_never_one_cell(m):
    assert not any(hasattr(m, name) for name in ("indexed", "walked", "position"))
    cell = m.Ref(0.0)
    with pytest.raises(BufferError, match=r"unhinted\(\) argument 'm' is an array"):
        m.unhinted(cell)
    cell = m.Ref(0)
    m.first_only(cell)
    assert cell.value == 7


def test_one_number_beside_an_array_is_a_cell(m):
    out, position, low, high = bytearray(3), m.Ref(1), m.Ref(), m.Ref()
    m.encode(out, position)
    m.extremes([2.0, 1.0, 3.0], low, high)
    assert (out, position.value, low.value, high.value) == (b"\0xx", 3, 1, 3)


def test_text_that_comes_out_with_a_length_ends_there(m):
    text = m.Ref()
    m.peek(text, m.Ref())
    assert text.value == "a\0b"
    text = m.Ref()
    m.keyword(0, text, m.Ref())
    assert text.value == "SELECT"


def test_an_array_of_objects_is_never_one_object(m):
    assert not any(hasattr(m.Store, name) for name in ("match", "match_", "estimate"))
    assert m.Store().repeat(m.Span(), 3) == 3


def test_a_reference_to_an_array_has_its_length(m):
    rotated = [0, 0, 0]
    m.rotate((1, 2, 3), rotated)
    assert rotated == [2, 3, 1]
    with pytest.raises(ValueError, match="'to'"):
        m.rotate((1, 2, 3), [0, 0])


def test_a_counted_list_of_texts_is_never_one_text(m):
    assert not hasattr(m, "launch")
