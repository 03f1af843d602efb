import pytest


def test_inheritance_is_real(m):
    square = m.Square(2)
    square.name = "tile"
    assert isinstance(square, m.Named)
    assert (m.name_of(square), m.Shape.area(square), m.depth(square)) == ("tile", 4, 2)


def test_a_result_has_its_most_derived_type(m):
    assert type(m.make_square(2)) is type(m.make_secret()) is m.Square
    assert m.make_secret().side == 3


def test_two_wrappers_of_one_object_are_equal(m):
    square = m.Square(1)
    assert m.same(square) == square != m.Square(1)
    assert hash(m.same(square)) == hash(square)


def test_casts_are_compiled(m):
    both = m.Amphibian()
    assert (m.tag_of(both), m.wheels_of(both), both.hull) == (11, 33, 22)


def test_an_abstract_class_has_no_constructor(m):
    with pytest.raises(TypeError, match="only a subclass can call"):
        m.Shape()
