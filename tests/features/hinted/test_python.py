import threading

import pytest


def test_owned_and_out(m):
    before = m.Item.alive
    lent = m.Shelf().lend()
    status, version, opened = m.open()
    assert (status, version, m.Item.alive) == (0, 2, before + 2)
    del lent, opened
    assert m.Item.alive == before


def test_takes_and_destroys(m):
    before, shelf, item = m.Item.alive, m.Shelf(), m.Item()
    shelf.absorb(item)
    with pytest.raises(ValueError, match="moved"):
        item.value()
    inside = shelf.peek()
    shelf.scrap(inside)
    with pytest.raises(ValueError, match="destroyed"):
        inside.value()
    assert m.Item.alive == before


def test_invalidates(m):
    shelf = m.Shelf()
    shelf.absorb(m.Item())
    item, note = shelf.peek(), shelf.get_note()
    shelf.reset()
    assert note.text == "note"
    shelf.step()
    with pytest.raises(ValueError, match="invalidated"):
        assert note.text
    assert item.valid


def test_requires_and_bytes(m):
    item = m.Item()
    assert item.value() == b"\xff\0"
    item.valid = False
    with pytest.raises(ValueError, match="requires store::Item::Valid"):
        item.value()


def test_nullable_length_rename_and_skip(m):
    assert (m.is_null(None), m.last([1, 2, 3]), m.twice(4), m.scale(4, 3)) == (True, 3, 8, 12)
    assert (hasattr(m, "internal_a"), hasattr(m, "internal_b")) == (False, True)


def test_blocking_lets_other_threads_run(m):
    waiter = threading.Thread(target=m.wait)
    waiter.start()
    while not m.is_waiting():
        pass
    m.wake()
    waiter.join()
    assert not m.is_waiting()
