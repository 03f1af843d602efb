import gc

import pytest


@pytest.fixture(autouse=True)
def _forget(m):
    gc.collect()
    m.destroyed()


def test_a_child_keeps_the_parent_that_it_points_back_at(m):
    actor = m.Actor()
    m.Scene().add_actor(actor)
    assert (actor.scene_name()[:6], m.destroyed()) == ("a name", "")
    del actor
    assert m.destroyed() == "SA"


def test_text_that_is_stored_as_a_view_lasts(m):
    index, word = m.Index(), m.Piece()
    for letter in "ab":
        index.add(letter * 40)
    m.first_word("c" * 40 + " d", word)
    assert (index.joined(), word.text()) == ("a" * 40 + "b" * 40, "c" * 40)


def test_a_stored_reference_to_a_temporary_is_not_bound(m):
    with pytest.raises(TypeError):
        m.Gain(2.0)


def test_an_opaque_object_keeps_what_it_may_store(m):
    mixer = m.Mixer()
    mixer.enable_logging(m.Sink())
    mixer.set_sink(m.Sink(), 0)
    mixer.set_sink(m.Sink(), 1)
    mixer.remember(m.Sink())
    assert m.destroyed() == ""
    del mixer
    assert m.destroyed() == "MKKKK"


def test_initialising_an_object_keeps_nothing(m):
    m.counter_init(m.counter())
    assert m.destroyed() == "C"
