import pytest


def test_a_plain_struct(m):
    assert repr(m.Vec()) == "Vec(x=0.0, y=0.0)"
    v = m.scaled(m.Vec(1, y=2), 2)
    m.flip(v)
    assert (v.x, v.y) == (4, 2)


def test_a_write_through_a_field_is_not_lost(m):
    body = m.Body()
    body.position.set(0, 4)
    body.position.x += 1
    body.corners[1].y = 7
    body.label += "é"
    assert (body.position.x, body.position.y, body.corners[1].y, body.label) == (1, 4, 7, "aé")


def test_a_view_keeps_its_object(m):
    position = m.Body().position
    assert position.y == 2


def test_a_const_reference_to_plain_data_is_a_copy(m):
    body = m.Body()
    start = body.get_position()
    body.position = m.Vec(9, 9)
    assert (start.x, body.position.x) == (1, 9)


def test_const_refuses_writes(m):
    body = m.Body()
    with pytest.raises(AttributeError):
        body.id = 1
    with pytest.raises(TypeError, match="const"):
        body.frozen().label = "b"
    with pytest.raises(TypeError, match="const"):
        body.frozen().position.x = 5
    assert (body.id, body.label, body.position.x) == (8, "a", 1)


def test_arrays_are_live_and_checked(m):
    body = m.Body()
    body.grid[1][-1] = 60
    body.grid[0] = [7, 8, 9]
    assert body.last_cell() == 60
    assert [list(row) for row in body.grid] == [[7, 8, 9], [4, 5, 60]]
    with pytest.raises(IndexError):
        body.grid[0][3]
    with pytest.raises(TypeError):
        body.grid[0] = [1, 2, "three"]
    assert body.grid[0] == [7, 8, 9]


def test_a_char_array_is_text(m):
    body = m.Body()
    body.code = "xy"
    with pytest.raises(ValueError, match="at most 3 bytes"):
        body.code = "wxyz"
    assert body.code == "xy"


def test_bit_fields(m):
    flags = m.Flags(low=7, signed_bits=-8, on=True)
    assert (flags.low, flags.signed_bits, flags.on) == (7, -8, True)
    with pytest.raises(OverflowError, match="Flags.low must be from 0 to 7"):
        flags.low = 8


def test_unions(m):
    word, tagged = m.Word(), m.Tagged()
    word.real = 1.0
    tagged.whole = 0x01010101
    assert (word.bits, list(tagged.bytes)) == (0x3F800000, [1, 1, 1, 1])


def test_a_field_hides_one_of_its_base(m):
    made = m.Shadowing(3, 4.5)
    assert (made.rank, made.id) == (3, 4.5)
