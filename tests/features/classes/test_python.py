import copy
import weakref

import pytest


def test_methods_and_nested_classes(m):
    counter = m.Counter(5)
    counter.bump(m.Counter.Step(by=3))
    assert (counter.value(), counter.doubled().value()) == (8, 16)
    assert (m.Counter.Step.__qualname__, m.Counter.__module__) == ("Counter.Step", "classes")


def test_an_object_is_destroyed_once(m):
    before = m.Counter.alive()
    dropped, closed = m.Counter(1), m.Counter(2)
    assert m.Counter.alive() == before + 2
    watcher = weakref.ref(dropped)
    closed.close()
    closed.close()
    del dropped, closed
    assert m.Counter.alive() == before and watcher() is None


def test_use_after_close_raises(m):
    with m.Counter(1) as counter:
        assert counter.value() == 1
    with pytest.raises(ValueError, match=r"Counter.value\(\) argument 'self' is closed"):
        counter.value()
    with pytest.raises(ValueError, match=r"value_of\(\) argument 'counter' is closed"):
        m.value_of(counter)
    with pytest.raises(TypeError, match="argument 'counter' must be Counter, not None"):
        m.value_of(None)


def test_const_is_enforced(m):
    frozen = m.Counter(1).frozen()
    assert frozen.value() == 1
    with pytest.raises(TypeError, match="is const"):
        frozen.bump(m.Counter.Step())


def test_copies(m):
    original = m.Counter(1)
    duplicate = copy.copy(original)
    original.bump(m.Counter.Step())
    assert (original.value(), duplicate.value()) == (2, 1)


def test_what_cannot_be_copied_still_binds(m):
    assert m.empty_hold().count() == 0
    assert m.Latch().hold(2) == 2
    for uncopyable in m.empty_hold(), m.Latch():
        with pytest.raises(TypeError, match="can't be copied"):
            copy.copy(uncopyable)
    with pytest.raises(TypeError):
        m.Latch().hold(2.5)


def test_alignment(m):
    assert all(each.is_aligned() for each in [m.Aligned() for _ in range(10)])


def test_a_singleton(m):
    assert m.Registry.instance() == m.Registry.instance()
    assert m.Registry.instance().size == 3
    with pytest.raises(TypeError, match="has no constructor"):
        m.Registry()


def test_a_python_subclass(m):
    class Named(m.Counter):
        def __init__(self, name):
            super().__init__(len(name))
            self.name = name

    before = m.Counter.alive()
    named = Named("four")
    assert (m.value_of(named), named.name) == (4, "four")
    del named
    assert m.Counter.alive() == before


def test_doc_comments(m):
    assert (m.Counter.__doc__, m.Counter.bump.__doc__) == (
        "Counts its own objects.",
        "Adds a step.",
    )
