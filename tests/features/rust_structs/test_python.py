import copy

import pytest


def test_public_fields_make_a_constructor(m):
    point = m.Point(x=3, y=4)
    assert (point.x, point.y, point.length()) == (3, 4, 5)
    assert m.Meters(2.5)._0 == 2.5
    assert m.Marker() != m.Marker()


def test_new_is_the_constructor(m):
    counter = m.Counter(5)
    counter.add(2)
    assert counter.count() == 7


def test_associated_items(m):
    assert m.Point.origin().x == 0
    assert m.Point.DIMENSIONS == 2


def test_a_copy_type_may_be_its_own_argument(m):
    point = m.Point(1, 2)
    point.shift(point)
    assert (point.x, point.y) == (2, 4)


def test_a_write_to_a_field_of_a_field_is_not_lost(m):
    label = m.Label("pier", m.Point(1, 2), type=3)
    at = label.at
    at.x = 9
    label.text += "s"
    assert (label.at.x, label.text, label.type) == (9, "piers", 3)
    del label
    assert at.x == 9


def test_clone_is_copy(m):
    label = m.Label("pier", m.Point(1, 2), 3)
    other = copy.copy(label)
    other.text = "quay"
    assert label.text == "pier"


def test_a_static_is_read_only_all_the_way_down(m):
    assert m.UNIT.end.x == 1
    with pytest.raises((TypeError, AttributeError)):
        m.UNIT.end.x = 2
    with pytest.raises(TypeError):
        m.UNIT.end.shift(m.Point(1, 1))


def test_unusual_layouts(m):
    packed = m.Packed(1, 2**40)
    packed.value += 1
    assert packed.value == 2**40 + 1
    assert all(each.is_aligned() for each in [m.Aligned() for _ in range(8)])


def test_a_method_named_close_frees_nothing(m):
    valve = m.Valve()
    assert valve.close() and valve.close()


def test_doc_comments(m):
    assert "A place on the plane." in m.Point.__doc__
    assert "The distance from the origin." in m.Point.length.__doc__
