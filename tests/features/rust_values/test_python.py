import array
import math

import pytest


def test_constants(m):
    assert (m.LIMIT, m.FLOOR, m.RATIO, m.HUGE) == (2**64 - 1, -(2**63), 0.25, math.inf)
    assert m.ENABLED is True
    assert m.GREETING == "grüße, from a text of more than sixteen bytes"


def test_numbers_are_range_checked(m):
    assert m.double(65535) == 131070
    assert m.negate(True) is False
    with pytest.raises(OverflowError):
        m.double(65536)


def test_text(m):
    assert m.shout("é\0a") == "É\0A"
    assert m.shout("") == ""
    assert m.byte_count("é") == 2
    assert m.first_word("one two") == "one"


@pytest.mark.parametrize("text", [b"\xff", "\udcff"])
def test_invalid_utf8_is_refused(m, text):
    for function in m.shout, m.byte_count:
        with pytest.raises(ValueError, match="utf-8"):
            function(text)


def test_slices(m):
    assert m.sum([1, 2, 3]) == m.sum(array.array("i", [6])) == 6
    assert m.sum([]) == 0
    target = bytearray(3)
    m.copy(b"abc", target)
    assert target == b"abc"


def test_a_buffer_of_bool_is_checked(m):
    assert m.count_true([True, False, True]) == 2
    with pytest.raises(ValueError, match="2 is not a valid bool"):
        m.count_true(memoryview(b"\1\2").cast("?"))


def test_overlapping_slices_are_refused(m):
    view = memoryview(bytearray(b"abcd"))
    with pytest.raises(ValueError, match="`from` and `to` overlap"):
        m.copy(view[:2], view[1:3])
    m.copy(view[:2], view[2:])
    assert view == b"abab"


def test_mutable_references(m):
    number, text = m.Ref(1), m.Ref("hey")
    m.increment(number, 2)
    m.exclaim(text)
    assert (number.value, text.value) == (3, "hey!")
    with pytest.raises(ValueError, match="overlap"):
        m.swap(number, number)


def test_awkward_names(m):
    assert m.mix(arena=1, out=2, ch_1=4, ch1=8) == 15
    assert m.match(1, 2, 0, in_=3) == 6
