import gc

import pytest


@pytest.fixture(autouse=True)
def _forget(m):
    gc.collect()
    m.destroyed()


def test_a_borrow_keeps_its_root(m):
    leaf = m.Tree().root().add_child(1).add_child(2)
    cursor = m.Tree().cursor()
    assert (leaf.id(), leaf.parent().id(), cursor.id(), m.destroyed()) == (2, 1, 0, "")
    del leaf, cursor
    assert m.destroyed() == "TT"


def test_closing_a_root_ends_its_borrows(m):
    with m.Tree() as tree:
        root, cursor = tree.root(), tree.cursor()
    assert m.destroyed() == "T"
    for borrowed in root, cursor:
        with pytest.raises(ValueError, match="closed"):
            borrowed.id()


def test_a_long_walk_builds_no_chain(m):
    root = m.Tree().root()
    for number in range(100_000):
        root.add_child(number)
    first = root.first_child()
    node = first
    while following := node.next_sibling():
        node = following
    root.delete_child(first)
    assert node.id() == 99_999


def test_a_kill_reaches_every_wrapper_and_descendant(m):
    root = m.Tree().root()
    child, other = root.add_child(1), root.add_child(2)
    leaf = child.add_child(3)
    root.delete_child(root.first_child())
    for killed in child, leaf:
        with pytest.raises(ValueError, match='"Node::delete_child" = { destroys = \\[\\] }'):
            killed.id()
    assert (other.id(), root.add_child(4).id()) == (2, 4)


def test_only_a_plain_clear_kills(m):
    tree = m.Tree()
    root = tree.root()
    tree.clear_marks()
    assert root.id() == 0
    tree.clear()
    with pytest.raises(ValueError, match="invalidated by Tree::clear"):
        root.id()
    assert tree.root().id() == 0


def test_a_setter_keeps_only_the_latest(m):
    door = m.Door()
    door.set_bell(m.Bell("a"))
    door.set_bell(m.Bell("b"))
    door.set_sign("s" * int("30"))
    assert (door.push(), m.destroyed()) == ("b" + "s" * 30, "a")
    del door
    assert m.destroyed() == "Db"


def test_other_keeps_accumulate(m):
    door = m.Door()
    door.add_bell(m.Bell("a"))
    door.add_bell(m.Bell("b"))
    assert (door.push(), m.destroyed()) == ("ab", "")


def test_what_a_body_only_reads_is_not_kept(m):
    door = m.Door()
    assert (door.knock(m.Bell("a")), m.destroyed()) == ("a", "a")


def test_a_kept_object_outlasts_its_own_close(m):
    door, bell = m.Door(), m.Bell("a")
    door.set_bell(bell)
    bell.close()
    assert (door.push(), m.destroyed()) == ("a", "")
    door.close()
    assert m.destroyed() == "Da"


def test_a_copied_struct_passes_on_what_it_keeps(m):
    options = m.Options()
    options.bell = m.Bell("a")
    alarm = m.Alarm(options)
    options.bell = None
    del options
    assert (alarm.sound(), m.destroyed()) == ("a", "")


def test_a_cycle_is_collected(m):
    first, second = m.Door(), m.Door()
    first.set_partner(second)
    second.set_partner(first)
    del first, second
    gc.collect()
    assert m.destroyed() == "DD"


def test_a_unique_pointer_moves(m):
    safe, bell = m.Safe(), m.Bell("a")
    safe.put(bell)
    with pytest.raises(ValueError, match="moved into Safe::put"):
        bell.ring()
    with pytest.raises(ValueError, match="not the caller's to give away"):
        m.Safe().put(safe.peek())
    taken = safe.take()
    del bell, safe
    assert (taken.ring(), m.destroyed()) == ("a", "")
    del taken
    assert m.destroyed() == "a"


def test_an_object_that_moves_in_and_out_still_keeps(m):
    door = m.Door()
    door.set_bell(m.Bell("a"))
    door = m.pass_(door)
    assert (door.push(), m.destroyed()) == ("a", "")
    del door
    assert m.destroyed() == "Da"
