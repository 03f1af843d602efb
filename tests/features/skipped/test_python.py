import pytest


def test_what_fails_is_skipped_alone(m):
    assert (m.defined(), m.with_default(3), m.Money().cents) == (7, 3, 5)
    assert not {"undefined", "calls_undefined", "undefined_variable", "largest"} & set(dir(m))
    with pytest.raises(TypeError, match="missing required argument"):
        m.with_default()
    with pytest.raises(TypeError, match="has no constructor"):
        m.Ghost()
