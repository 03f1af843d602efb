import array

import pytest


def test_a_result_keeps_the_memory_that_it_points_into(m):
    last = m.last(array.array("f", [1, 2, 3]))
    larger, cursor = m.larger(m.Ref(9), m.Ref(2)), m.cursor(m.Ref(7))
    highest = m.highest([m.Peak(1, 2), m.Peak(3, 4)])
    others = [array.array("f", [0] * 3), m.Ref(0), m.Ref(0), m.Ref(0)]
    assert (last.value, larger.value, cursor.get(), highest.x, len(others)) == (3, 9, 7, 3, 4)
    with pytest.raises(TypeError, match="writable buffer"):
        m.last([1, 2, 3])


def test_arguments_may_overlap(m):
    v, box = m.Vec(1, 2), m.Box(m.Vec(1, 2))
    m.negate(v, v)
    box.shift(box.low)
    assert (v.x, box.low.x) == (-1, 3)


def test_a_struct_that_is_more_than_its_bytes(m):
    timer, cache, register = m.Timer(), m.Cache(), m.Register()
    timer.start()
    m.Timer.tick()
    register.bump(5)
    assert (timer.ticks, cache.next(), cache.next(), register.value) == (1, 1, 2, 5)


def test_reference_members_and_const_views(m):
    holder = m.Holder()
    holder.watch(holder.origin)
    assert (holder.get().y, holder.count().value, holder.seen()) == (2, 5, 3)


def test_a_field_in_anothers_padding(m):
    tight = m.Tight()
    tight.padded = m.Padded()
    assert tight.after
