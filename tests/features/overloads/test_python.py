import pytest


def test_overloads_rank_by_value(m):
    values = 1.5, 1, True, m.Suit.Club, 2**40, 2**63
    assert "".join(map(m.kind, values)) == "dibslu"
    assert m.kind(1, 2) == "2"


def test_the_one_with_a_length_has_the_name(m):
    assert m.measure("a\0b") == 3
    assert m.measure_const_char_ptr("ab") == -1


def test_one_implicit_conversion(m):
    box = m.Box()
    box.width = 2.5
    assert (m.in_meters(3), box.width.value, m.in_feet(m.Feet(2))) == (3, 2.5, 2)
    with pytest.raises(TypeError, match="must be Feet, not int"):
        m.in_feet(2)


def test_const_picks_the_const_overload(m):
    assert (m.Box().which(), m.Box().as_const().which()) == (1, 2)


def test_no_match_lists_the_overloads(m):
    with pytest.raises(TypeError, match=r"(?s)kind\(\).*\(list, list, int\).*kind\(arg1: bool\)"):
        m.kind([], [], 1)
