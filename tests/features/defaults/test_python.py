import inspect

import pytest


def test_cpp_supplies_defaults(m):
    assert (m.Pager().lines(), m.Pager().lines(3), m.Pager(2).lines()) == (26, 4, 24)
    assert (m.greet(), m.greet("me")) == ("you!", "me!")


def test_a_default_is_evaluated_at_each_call(m):
    assert m.serve() + 1 == m.serve()


def test_a_keyword_may_skip_a_constant_default(m):
    assert m.Pager().lines(side=m.Pager.Front) == 25
    with pytest.raises(TypeError, match="needs argument 'number'"):
        m.serve(extra=1)


def test_a_null_default_allows_none(m):
    assert [m.has_pager(), m.has_pager(None), m.has_pager(m.Pager())] == [False, False, True]
    assert not m.has_hook() and not m.has_hook(None)
    assert m.has_hook(print) and not m.has_hooks(None)
    with pytest.raises(TypeError, match="must be None"):
        m.has_hooks(print)


def test_inspect_reads_the_signature(m):
    assert list(inspect.signature(m.Pager().lines).parameters) == ["rows", "side"]
