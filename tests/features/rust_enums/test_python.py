import pytest


def test_discriminants_count_hidden_variants(m):
    assert {each.name: each.value for each in m.Tilt} == {
        "Left": -2,
        "Slight": -1,
        "Flat": 1,
        "Far": 512,
    }
    assert m.LEVEL is m.Tilt.Flat
    assert m.tilt_degrees(m.Tilt.Left) == -2


def test_an_invalid_value_is_an_error(m):
    with pytest.raises(ValueError):
        m.Tilt(7)
    with pytest.raises(ValueError, match="7 is not a valid Tilt"):
        m.tilt_degrees(int.__new__(m.Tilt, 7))
    with pytest.raises(RuntimeError, match="not public"):
        m.retired()


def test_a_mutable_reference(m):
    tilt = m.Ref(m.Tilt.Far)
    m.flatten(tilt)
    assert tilt.value is m.Tilt.Flat


def test_data_goes_in(m):
    assert m.describe(m.Shape.Empty()) == "empty"
    assert m.describe(m.Shape.Circle(1.5)) == "circle 1.5"
    assert m.describe(m.Shape.Text(m.Point(3, 4), "é", m.Tilt.Left)) == "é at 3,4 -2"
    with pytest.raises(TypeError):
        m.describe(m.Shape.Circle("wide"))
    with pytest.raises(TypeError):
        m.describe(m.Layer.Hidden())


def test_data_comes_out_for_match(m):
    match m.show(m.caption("hi")):
        case m.Layer.Shown(m.Shape.Text(at, text, tilt), True):
            assert (at.y, text, tilt) == (2, "hi", m.Tilt.Far)
        case other:
            pytest.fail(repr(other))


def test_a_field_of_enum_type(m):
    canvas = m.Canvas(m.Shape.Empty(), m.Tilt.Flat)
    canvas.top, canvas.tilt = m.Shape.Circle(2), m.Tilt.Far
    assert (canvas.top, canvas.tilt) == (m.Shape.Circle(2), m.Tilt.Far)


def test_awkward_field_names(m):
    assert m.jam(m.Knob.Set(value=1, result=2)) == m.Fault.Jam(message="stuck", cause=3)
