import gc

import pytest


@pytest.fixture(autouse=True)
def every_jar_is_dropped_once(m):
    yield
    gc.collect()
    assert m.alive() == 0


def test_self_by_value_moves(m):
    jar = m.Jar(2)
    assert jar.doubled().size() == 4
    with pytest.raises(ValueError, match="moved|given|taken"):
        jar.size()


def test_an_argument_by_value_moves(m):
    jar, other = m.Jar(2), m.Jar(3)
    jar.absorb(other)
    assert (jar.size(), m.alive()) == (5, 1)
    with pytest.raises(ValueError):
        jar.absorb(other)


def test_an_argument_moves_even_if_the_call_is_refused(m):
    jar = m.Jar(1)
    with pytest.raises(ValueError, match="utf-8"):
        m.label(jar, b"\xff")
    with pytest.raises(ValueError):
        jar.size()


def test_only_shared_references_may_alias(m):
    jar = m.Jar(2)
    assert jar.same_size(jar)
    with pytest.raises(ValueError, match="overlap"):
        jar.pour(jar)
    assert jar.size() == 2


def test_an_object_cannot_move_while_the_call_borrows_it(m):
    for call in m.Jar.absorb, m.smash:
        jar = m.Jar(1)
        with pytest.raises(ValueError):
            call(jar, jar)


def test_a_field_overlaps_its_struct_but_not_its_sibling(m):
    shelf = m.Shelf(m.Jar(1), m.Jar(2))
    shelf.left.pour(shelf.right)
    assert shelf.left.size() == 3
    with pytest.raises(ValueError, match="overlap"):
        shelf.fill(shelf.right)


def test_a_field_cannot_move_out_and_ends_with_its_struct(m):
    shelf = m.Shelf(m.Jar(1), m.Jar(2))
    left = shelf.left
    with pytest.raises(ValueError, match="give away"):
        left.doubled()
    shelf.clear()
    with pytest.raises(ValueError):
        left.size()
