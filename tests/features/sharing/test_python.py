import contextlib
import gc
import random
import weakref

import pytest


@pytest.fixture(autouse=True)
def _forget(m):
    gc.collect()
    assert m.Job.alive == 0


def doubler(m, id):
    class Doubler(m.Job):
        def run(self):
            return 2 * super().run()

    return Doubler(id)


def test_a_kept_observer_lasts_as_long_as_its_keeper(m):
    class Own(m.Bell):
        def ring(self):
            return 7

    door, bell = m.Door(), Own()
    door.fit(bell)
    watch = weakref.ref(bell)
    del bell
    gc.collect()
    assert door.push() == 7
    del door
    assert watch() is None


@pytest.mark.parametrize("is_subclass", [False, True])
def test_an_observer_that_refers_to_its_keeper_is_collected(m, is_subclass):
    class Own(m.Bell):
        def ring(self):
            return self.tone

    door, bell = (type("Own", (m.Door,), {}) if is_subclass else m.Door)(), Own()
    bell.door, bell.tone = door, 7
    door.fit(bell)
    watches = [weakref.ref(door), weakref.ref(bell)]
    del bell
    gc.collect()
    assert (door.push(), watches[1]().door) == (7, door)
    del door
    gc.collect()
    assert [watch() for watch in watches] == [None, None]


def test_a_subclass_that_only_a_shared_pointer_holds(m):
    class Triple(m.Tariff):
        def price(self, km):
            return 3 * km

        def __del__(self):
            ended.append(1)

    ended, taxi = [], m.Taxi()
    taxi.use(Triple())
    gc.collect()
    assert (taxi.fare(5), ended) == (15, [])
    taxi.use(None)
    gc.collect()
    assert (taxi.fare(5), ended) == (-1, [1])


def test_a_unique_pointer_moves_a_native_object(m):
    slot, job = m.Slot(), m.Job(3)
    slot.put(job)
    with pytest.raises(ValueError):
        job.run()
    assert (slot.take().run(), slot.run(), m.Job.alive) == (3, -1, 0)


def test_what_a_unique_pointer_held_ends_when_that_is_replaced(m):
    slot = m.Slot()
    slot.put(m.Job(3))
    borrowed = slot.peek()
    slot.put(m.Job(4))
    with pytest.raises(ValueError, match="invalidated by Slot::put"):
        borrowed.run()


def test_a_subclass_that_only_a_unique_pointer_holds(m):
    slot = m.Slot()
    slot.put(doubler(m, 4))
    gc.collect()
    watch = weakref.ref(slot.peek())
    assert (slot.run(), type(watch()).__name__) == (8, "Doubler")
    slot.put(None)
    assert (watch(), m.Job.alive) == (None, 0)


def test_a_subclass_that_is_taken_back_is_owned_again(m):
    slot, job = m.Slot(), doubler(m, 4)
    slot.put(job)
    with pytest.raises(ValueError, match="give away"):
        m.Slot().put(job)
    assert slot.take() is job
    del slot
    assert (job.run(), m.Job.alive) == (8, 1)
    del job
    assert m.Job.alive == 0


def test_a_subclass_that_only_the_library_had_comes_back_whole(m):
    slot = m.Slot()
    slot.put(doubler(m, 4))
    assert (slot.take().run(), m.Job.alive) == (8, 0)


def test_a_subclass_that_the_library_destroyed_raises(m):
    slot, job = m.Slot(), doubler(m, 4)
    slot.put(job)
    del slot
    assert m.Job.alive == 0
    with pytest.raises(ValueError, match="destroyed by the library"):
        job.run()


def test_what_was_borrowed_of_a_closed_subclass_ends_with_it(m):
    slot = m.Slot()
    with doubler(m, 4) as job:
        slot.put(job)
    borrowed = slot.peek()
    assert borrowed.id == 4
    slot.put(None)
    with pytest.raises(ValueError, match="destroyed by the library"):
        borrowed.run()


@pytest.mark.parametrize(
    "make", [lambda m: m.Job(6), lambda m: m.shared_job(6), lambda m: doubler(m, 3)]
)
def test_a_shared_object_lasts_as_long_as_either_side_has_it(m, make):
    pool, job = m.Pool(), make(m)
    pool.share(job)
    assert pool.get() is job
    del job
    gc.collect()
    assert (pool.run(), m.Job.alive) == (6, 1)
    job = pool.get()
    del pool
    assert (job.run(), m.Job.alive) == (6, 1)
    del job
    assert m.Job.alive == 0


def test_a_weak_pointer_follows_the_object(m):
    for make in m.Job, m.shared_job, lambda id: doubler(m, id):
        pool, job = m.Pool(), make(1)
        pool.watch(job)
        gc.collect()
        assert pool.is_watching()
        del job
        assert not pool.is_watching()


def test_closing_gives_up_only_the_hosts_share(m):
    for job in m.Job(6), doubler(m, 3):
        pool = m.Pool()
        pool.share(job)
        m.Job.close(job)
        assert pool.get().id == (6 if type(job) is m.Job else 3)
        pool.share(None)
    assert m.Job.alive == 0


def test_a_shared_or_borrowed_object_is_not_given_away(m):
    slot = m.Slot()
    with pytest.raises(ValueError, match="give away"):
        slot.put(m.shared_job(1))
    slot.put(m.Job())
    with pytest.raises(ValueError, match="give away"):
        m.Pool().share(slot.peek())


def test_cycles_through_smart_pointers_are_collected(m):
    for holder, give in (m.Slot(), m.Slot.put), (m.Pool(), m.Pool.share):
        job = doubler(m, 1)
        job.holder = holder
        give(holder, job)
    del job
    gc.collect()
    assert (holder.run(), m.Job.alive) == (2, 1)
    del holder
    gc.collect()
    assert m.Job.alive == 0


def test_smart_pointers_cross_an_override(m):
    class Own(m.Factory):
        def make_unique(self, id):
            return doubler(m, id)

        make_shared = make_unique

        def adopt(self, job):
            given.append(job)

        join = adopt

    given, slot, pool = [], m.Slot(), m.Pool()
    m.fill_slot(Own(), slot)
    m.fill_pool(Own(), pool)
    m.hand_over(Own())
    gc.collect()
    assert ([each.run() for each in (slot, pool, *given)], m.Job.alive) == ([14, 16, 1, 2], 4)
    del slot, pool, given[:]
    gc.collect()
    assert m.Job.alive == 0


def test_an_object_can_share_itself(m):
    class Own(m.Session):
        def number(self):
            return 2

    own = Own()
    assert (m.number_through_self(m.Session()), m.number_through_self(own)) == (1, 2)
    assert own.self() is own
    watch = weakref.ref(own)
    del own
    assert watch() is None


@pytest.mark.parametrize("seed", range(4))
def test_random_programs_free_everything_and_lose_no_override(m, seed):
    class Own(m.Job):
        def run(self):
            self.__dict__.pop("action", int)()
            return 5

    def step(jobs, holders):
        job, holder, at = pick(jobs), pick(holders), pick([0, 1])
        match pick(range(9)):
            case 0:
                jobs[at] = pick([Own, Own, m.Job, m.shared_job, lambda _: None])(5)
            case 1:
                holders[at] = pick([m.Slot, m.Pool])()
            case 2 | 3:
                (holder.put if type(holder) is m.Slot else holder.share)(job)
            case 4:
                jobs[at] = holder.take() if type(holder) is m.Slot else holder.get()
            case 5 if type(job) is Own:
                job.holder, job.action = holder, pick([holder.close, job.close, int])
            case 6:
                assert (job or holder).run() in (5, -1)
            case 7:
                assert holder.run() in (5, -1)
            case _:
                pick([holder.close, (job or holder).close, gc.collect, int, int])()

    pick = random.Random(seed).choice
    gc.freeze()
    try:
        for _ in range(200):
            state = [Own(5), Own(5)], [m.Slot(), m.Pool()]
            for _ in range(25):
                # What has ended or can't be given away must say so.
                with contextlib.suppress(ValueError):
                    step(*state)
            del state
            for _ in range(3):
                gc.collect()
            assert m.Job.alive == 0
    finally:
        gc.unfreeze()


def test_an_observer_that_registers_itself_is_kept(m):
    door = m.Door()
    watch = weakref.ref(type("Own", (m.Chime,), {"ring": lambda _: 6})(door))
    assert door.push() == 6
    del door
    assert watch() is None
