import pytest


def test_a_cell_goes_in_and_out(m):
    number, mode, text, name = m.Ref(41), m.Ref(m.Mode.Idle), m.Ref("hey"), m.Ref()
    m.increment(number)
    m.start(mode)
    m.shout(text)
    m.name_of(name)
    assert (number.value, mode.value, text.value, name.value) == (42, m.Mode.Busy, "hey!", "ada")


def test_a_cell_that_is_not_written_stays(m):
    half = m.Ref(-1.0)
    assert not m.try_halve(3, half) and half.value == -1
    assert m.try_halve(4, half) and half.value == 2


def test_a_plain_value_would_lose_the_write(m):
    with pytest.raises(TypeError, match="argument 'value' must be a Ref of int, not int"):
        m.increment(1)
    with pytest.raises(OverflowError):
        m.increment(m.Ref(2**40))


def test_a_kept_cell_is_live_both_ways(m):
    formula, x = m.Formula(), m.Ref(1.5)
    formula.define(x)
    assert (formula.doubled(), x.value) == (3, 3)
    x.value = 10
    del x
    assert formula.doubled() == 20


def test_a_reference_result_is_a_live_cell(m):
    formula = m.Formula()
    uses = formula.uses()
    uses.value = 6
    assert formula.get_uses() == 6
    formula.close()
    with pytest.raises(ValueError, match="closed"):
        assert uses.value


def test_an_object_comes_out_and_keeps_its_giver(m):
    tool = m.Ref()
    m.Formula().find_tool(tool)
    assert tool.value.weight == 4
