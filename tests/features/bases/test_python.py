import gc

import pytest


def test_a_conversion_finds_each_base(m):
    with m.Amphibian() as both:
        assert (m.tag_of(both), m.wheels_of(both)) == (11, 33)


def test_every_base_is_a_base_and_has_its_members(m):
    both, file, box = m.Amphibian(), m.File(), m.Box()
    assert all(isinstance(both, base) for base in (m.Boat, m.Car, m.Asset))
    both.tag, file.queued, box.depth = 1, 7, 6
    assert (both.hull, both.wheels, m.tag_of(both)) == (22, 33, 1)
    assert (file.position(), file.pending(), file.write("ab")) == (1, 7, 2)
    assert (box.width, box.doubled(), m.depth_of(box)) == (4, 12, 6)


def test_an_object_comes_back_as_itself_through_any_base(m):
    both, file = m.Amphibian(), m.File()
    assert m.as_asset(both) is m.as_car(both) is both
    assert m.same_writer(file) is file


def test_the_methods_of_every_base_are_overridden(m):
    class Own(m.File):
        def read(self):
            return super().read() + "!"

        def write(self, text):
            return super().write(text) * self.pending()

    own = Own()
    assert (m.read_from(own), m.write_to(own)) == ("read!", 8)
    assert m.same_writer(own) is own


def test_a_subclass_with_a_virtual_base(m):
    class Own(m.Amphibian):
        pass

    own = Own()
    assert (m.tag_of(own), m.wheels_of(own), m.as_asset(own) is own) == (11, 33, True)


def test_the_base_in_a_diamond_is_the_side_that_overrides(m):
    class Own(m.Both):
        def weight(self):
            return super().weight() + 5

    class Tall(m.Both):
        def height(self):
            return 9

    assert (m.weigh(m.Both()), m.weigh(Own()), m.weigh(Tall())) == (23, 73, 29)


def test_a_class_has_one_native_base(m):
    with pytest.raises(TypeError, match="can't derive from both"):
        type("Own", (m.Reader, m.Writer), {})


def test_a_result_has_its_most_derived_bound_type(m):
    gc.collect()
    before = m.File.alive
    file, plain, unlisted = m.open_writer(True), m.open_writer(False), m.open_unlisted()
    assert [type(each) for each in (file, plain, unlisted)] == [m.File, m.Writer, m.File]
    assert (file.read(), unlisted.write(""), m.File.alive) == ("read", -1, before + 2)
    del file, unlisted
    assert m.File.alive == before


def test_casts_are_checked(m):
    file = m.open_writer(True)
    assert m.Reader.cast(file) is m.File.cast(file) is file
    assert m.File.cast(m.Writer()) is m.Reader.cast(m.Writer()) is m.File.cast(None) is None
    assert m.Box.cast(m.Depth()) is None


def test_an_address_comes_back_as_its_object(m):
    file = m.File()
    assert m.pending_at(file.native_address) == 2
    assert m.File.unsafe_from_address(file.native_address) is file
    with pytest.raises(ValueError, match="has an owner"):
        m.File.unsafe_from_address(file.native_address, owned=True)
    with pytest.raises(ValueError, match="null"):
        m.File.unsafe_from_address(0)


def test_an_address_is_borrowed_or_owned(m):
    gc.collect()
    before, address = m.File.alive, m.new_file_address()
    with m.File.unsafe_from_address(address) as borrowed:
        borrowed.queued = 9
    assert m.File.alive == before + 1
    with m.File.unsafe_from_address(address, owned=True) as owned:
        assert owned.pending() == 9
    assert m.File.alive == before
