import math

import pytest


@pytest.mark.parametrize("name", ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"])
def test_integers_are_range_checked(m, name):
    same, bits = getattr(m, f"same_{name}"), int(name[1:])
    least = -(2 ** (bits - 1)) if name[0] == "i" else 0
    most = least + 2**bits - 1
    assert [same(least), same(0), same(most)] == [least, 0, most]
    for value in least - 1, most + 1, 10**40:
        message = rf"same_{name}\(\) argument 'value' must be from {least} to {most}"
        with pytest.raises(OverflowError, match=message):
            same(value)


def test_platform_widths(m):
    assert (m.same_long(-(2**63)), m.same_size(2**64 - 1)) == (-(2**63), 2**64 - 1)


def test_floats(m):
    assert (m.same_float(0.5), m.same_double(0.1), m.same_double(3)) == (0.5, 0.1, 3.0)
    assert m.same_float(math.inf) == math.inf and math.isnan(m.same_float(math.nan))
    with pytest.raises(OverflowError, match="too large for a 32-bit float"):
        m.same_float(1e39)


def test_bool_char_and_address(m):
    assert m.negate(False) is True
    assert m.next_letter("a") == "b"
    assert m.same_address(4096) == 4096
    with pytest.raises(TypeError, match="one byte"):
        m.next_letter("é")


@pytest.mark.parametrize(("value", "kind"), [(1.0, "float"), ("1", "str"), (None, "None")])
def test_a_wrong_type_names_the_function_and_the_parameter(m, value, kind):
    with pytest.raises(
        TypeError, match=rf"^same_i32\(\) argument 'value' must be int, not {kind}$"
    ):
        m.same_i32(value)


def test_anything_with_an_index_is_an_integer(m):
    class Seven:
        def __index__(self):
            return 7

    assert m.same_i32(Seven()) == 7


def test_many_arguments(m):
    assert m.sum_of_many(*range(1, 15)) == 105


def test_arguments_must_line_up(m):
    assert m.same_i32(value=4) == 4
    with pytest.raises(TypeError, match="missing required argument 'value'"):
        m.same_i32()
    with pytest.raises(TypeError, match="too many arguments"):
        m.same_i32(1, 2)
    with pytest.raises(TypeError, match="unexpected keyword argument 'other'"):
        m.same_i32(other=1)
    with pytest.raises(TypeError, match="multiple values for argument 'value'"):
        m.same_i32(1, value=1)
