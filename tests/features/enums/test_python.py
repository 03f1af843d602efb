import enum
import pickle

import pytest


def test_values_are_exact(m):
    assert issubclass(m.Grant, enum.IntEnum)
    assert (m.Grant.Root, m.Gear.Reverse, m.Gear.Top) == (2**63, -1, 4)
    assert m.is_root(m.Grant.Root) and not m.is_root(m.Grant.View)
    assert m.same_gear(m.Gear.Reverse) is m.Gear.Reverse


def test_unscoped_enumerators_also_stand_outside(m):
    assert m.Bold is m.Style.Bold is m.Strong
    assert m.Lamp().state is m.Lamp.On is m.Lamp.State.On
    assert m.kUnnamed == 9
    assert not hasattr(m, "Root")


def test_unlisted_values_are_kept(m):
    assert isinstance(m.all_styles(), m.Style) and m.all_styles() == 7
    assert m.style_bits(m.Bold | m.Underlined) == 5
    assert m.next_id(m.Id(41)) == 42
    with pytest.raises(ValueError):
        m.Gear(200)


def test_an_enum_is_its_own_type(m):
    for wrong in 4, m.Style.Bold:
        with pytest.raises(TypeError, match="argument 'gear' must be Gear"):
            m.same_gear(wrong)


def test_members_pickle(m):
    assert pickle.loads(pickle.dumps(m.Lamp.On)) is m.Lamp.On
