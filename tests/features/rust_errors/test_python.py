import pytest


def test_ok_is_the_value(m):
    assert m.Port("80")._0 == 80
    assert m.withdraw(5, 3) == 2
    assert m.with_box("7") == 7


def test_each_variant_is_a_derived_class(m):
    with pytest.raises(m.ParseError.BadDigit, match="bad digit at 1") as caught:
        m.Port("8x")
    assert (caught.value.position, caught.value.text) == (1, "8x")
    assert caught.value.is_syntax()
    with pytest.raises(m.ParseError, match="70000 is too large") as caught:
        m.Port("70000")
    assert type(caught.value) is m.ParseError.TooLarge
    assert caught.value._0 == 70000


def test_without_display_the_message_is_debug(m):
    with pytest.raises(m.Overdrawn, match=r"Overdrawn \{ by: 2 \}") as caught:
        m.withdraw(3, 5)
    assert caught.value.by == 2


def test_other_errors_are_runtime_errors(m):
    with pytest.raises(RuntimeError, match="plain words"):
        m.with_string()
    with pytest.raises(RuntimeError, match="invalid digit"):
        m.with_box("x")
    with pytest.raises(RuntimeError, match="disk on fire"):
        m.with_io()


def test_a_panic_is_raised_and_not_printed(m, capfd):
    with pytest.raises(m.Panic, match="divide by zero"):
        m.divide(1, 0)
    with pytest.raises(m.Panic, match="without a message"):
        m.panic_with_number()
    m.Bomb().close()
    assert capfd.readouterr().err == ""
