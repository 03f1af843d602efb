import copy

import pytest


@pytest.fixture(autouse=True)
def _forget(m):
    m.db_freed()


def test_a_handle_is_a_class_that_frees_itself(m):
    database = m.db("books")
    assert database.name() == m.db_name(database) == "books"
    assert database.data() == b"books\0"
    with pytest.raises(TypeError):
        copy.copy(database)
    del database
    assert m.db_freed() == "d"


def test_a_creator_that_fails(m):
    assert m.db_new("") is None
    with pytest.raises(RuntimeError, match="db_new returned null"):
        m.db("")


def test_a_handle_that_comes_through_a_pointer_is_owned(m):
    out = m.Ref()
    assert m.db_open("books", out) == 0 and out.value.name() == "books"
    del out
    assert m.db_freed() == "d"


def test_freeing_by_hand_frees_once(m):
    database = m.db("books")
    m.db_free(database)
    with pytest.raises(ValueError, match="was destroyed by db_free"):
        m.db_free(database)
    del database
    assert m.db_freed() == "d"


def test_a_child_keeps_its_owner_and_goes_first(m):
    cursor = m.db_cursor(m.db("books"))
    assert (cursor.next(), cursor.next(), m.db_freed()) == (1, 2, "")
    del cursor
    assert m.db_freed() == "cd"


@pytest.mark.parametrize("by_hand", [False, True])
def test_ending_an_owner_ends_its_children_first(m, by_hand):
    database = m.db("books")
    cursor = m.db_cursor_open(database)
    m.db_free(database) if by_hand else database.close()
    assert m.db_freed() == "cd"
    with pytest.raises(ValueError, match="closed"):
        cursor.next()
