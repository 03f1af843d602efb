import math

import pytest


def test_macros(m):
    assert (m.VERSION, m.MASK, m.RATIO) == (314, 2**64 - 1, 0.25)
    assert (m.GREETING, m.SEPARATOR) == ('grüß dich "*/\\', ",")
    assert (m.N, m.U) == (4, 5)
    assert m.DEFAULT_LEVEL is m.Level.High


def test_constants(m):
    assert (m.kLeast, m.kEndless, m.kName, m.Page.kRows) == (-(2**63), math.inf, "name", 25)
    assert m.kEnabled is True
    assert m.kMotto == "made at run time"
    with pytest.raises(AttributeError, match="read-only"):
        m.kMotto = "other"


def test_variables_are_live(m):
    m.counter += 1
    m.Page.printed = 12
    assert (m.read_counter(), m.Page.read_printed(), m.Page().printed) == (6, 12, 12)


def test_aliases(m):
    assert m.Sheet is m.Page
    assert m.Count is int
