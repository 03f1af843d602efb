import pytest


@pytest.mark.parametrize(
    ("how", "kind", "message"),
    [
        (0, RuntimeError, "déjà vu"),
        (1, ValueError, "invalid"),
        (2, IndexError, "far"),
        (3, OverflowError, "much"),
        (4, MemoryError, "bad_alloc"),
        (5, RuntimeError, "int: 42"),
        (6, RuntimeError, "literal"),
    ],
)
def test_every_exception_is_caught(m, how, kind, message):
    with pytest.raises(kind, match=message):
        m.fail(how)


def test_a_class_has_its_hierarchy_and_members(m):
    assert issubclass(m.StoreError, RuntimeError)
    with pytest.raises(m.StoreError, match="^bad syntax$") as caught:
        m.parse()
    assert caught.type is m.ParseError
    assert (caught.value.line, caught.value.next_line()) == (7, 8)


def test_a_class_that_is_only_seen_thrown(m):
    with pytest.raises(m.Refusal) as caught:
        m.refuse()
    assert caught.value.code == 403


def test_a_constructor_that_throws_makes_nothing(m):
    with pytest.raises(m.StoreError):
        m.Fuse(True)
    assert m.Fuse.alive == 0
