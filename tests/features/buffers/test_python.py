import array

import pytest


def test_the_length_comes_from_the_buffer(m):
    assert (m.total([1, 2.5]), m.total(()), m.total(array.array("d", [1, 2]))) == (3.5, 0, 3)
    assert m.total(array.array("i", [1, 2])) == 3
    assert (m.checksum(b"\1\2"), m.checksum(memoryview(b"\1\2\3")[1:])) == (3, 5)
    assert m.span("héllo") == 6
    assert m.sum_x([m.Point(1, 0), m.Point(2, 0)]) == 3


def test_a_length_is_never_truncated(m):
    with pytest.raises(OverflowError, match="argument 'data' is too long"):
        m.checksum(bytes(256))


def test_writes_reach_the_caller(m):
    numbers, packed, raw = [1, 2], array.array("i", [3]), bytearray(3)
    m.negate(numbers)
    m.negate(packed)
    m.fill(raw, 7)
    assert (numbers, packed[0], raw) == ([-1, -2], -3, b"\7\7\7")


def test_a_write_is_never_lost(m):
    with pytest.raises(TypeError, match="writable"):
        m.negate((1, 2))
    with pytest.raises(TypeError, match="writable"):
        m.fill(b"abc", 0)


def test_a_doubtful_length_is_checked(m):
    assert m.dot([1, 2], [3, 4], 2) == 11
    assert m.trace([1, 2, 3, 4]) == 5
    for call in (lambda: m.dot([1, 2], [3], 2), lambda: m.dot([], [], -1), lambda: m.trace([1])):
        with pytest.raises(ValueError, match="is shorter than"):
            call()


def test_a_length_by_pointer_starts_as_the_size(m):
    dest, length = bytearray(3), m.Ref(1000)
    m.copy_name(dest, length)
    assert (dest, length.value) == (b"nam", 3)


def test_results_are_bounded(m):
    assert m.primes() == [2, 3, 5]
    assert m.Key().ptr() == "app"
