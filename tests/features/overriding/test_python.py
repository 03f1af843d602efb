import gc
import sys

import pytest


class Failure(Exception):
    pass


def fail(*_):
    raise Failure("on purpose")


def subclass(base, **methods):
    return type("Own", (base,), methods)


def test_an_exception_unwinds_through_the_library(m):
    raised = Failure()

    class Failing(m.Step):
        def go(self):
            raise raised

    m.unwound = 0
    with pytest.raises(Failure) as caught:
        m.attempt(Failing())
    assert (caught.value is raised, m.unwound) == (True, 1)
    assert caught.traceback[-1].name == "go"


def test_the_library_can_catch_an_exception(m):
    assert m.attempt_or_explain(subclass(m.Step, go=fail)()) == "Failure: on purpose"


def test_a_wrong_result_raises(m):
    with pytest.raises(TypeError, match=r"the result of Step.go\(\) must be int, not str"):
        m.attempt(subclass(m.Step, go=lambda _: "1")())
    with pytest.raises(OverflowError):
        m.attempt(subclass(m.Step, go=lambda _: 1 << 31)())


def test_nothing_unwinds_through_noexcept(m):
    assert m.sample(subclass(m.Gauge, level=lambda _: 5)()) == 5
    with pytest.raises(Failure):
        m.sample(subclass(m.Gauge, level=fail)())


def test_a_failure_gives_the_hinted_value_and_stops_further_calls(m):
    calls = []
    with pytest.raises(Failure):
        m.measure_twice(subclass(m.Valve, flow=lambda _: fail(calls.append(1)))())
    assert (m.last_flow, calls) == (-11, [1])


def test_each_overload_is_overridden_alone(m):
    class Own(m.Tape):
        def put_int(self, number):
            return 4

        def put_const_char_ptr_int(self, text, number):
            return 2

    assert (m.record(Own()), Own().put(1), Own().put("x", 1)) == (42, 4, 2)


def test_the_plain_name_overrides_every_overload(m):
    assert m.record(subclass(m.Tape, put=lambda _, *args: len(args))()) == 12


def test_an_overload_can_call_its_base_under_either_name(m):
    class Plain(m.Printer):
        def show_int(self, number):
            return super().show(number).upper()

    class Suffixed(m.Printer):
        def show_double(self, number):
            return super().show_double(number).upper()

    assert (m.show_both(Plain()), m.show_both(Suffixed())) == ("INT double", "int DOUBLE")


def test_a_private_pure_method(m):
    with pytest.raises(TypeError, match="only a subclass"):
        m.Recipe()
    assert subclass(m.Recipe, minutes=lambda _: 10)().total() == 15


def test_a_missing_pure_override_is_named(m):
    with pytest.raises(TypeError, match=r"Own must override Tape::put\(const char \*, int\)"):
        subclass(m.Tape, put_int=lambda _, number: 1)()


def test_the_base_of_a_pure_method_raises(m):
    class Own(m.Step):
        def go(self):
            return super().go()

    with pytest.raises(NotImplementedError, match="Step::go is pure virtual"):
        m.attempt(Own())


def test_protected_fields(m):
    own = subclass(m.Meter)()
    assert (own.reading, own.unit) == (70, "kWh")
    own.reading = 71
    assert own.shown() == 71
    with pytest.raises(TypeError, match="protected"):
        _ = m.Meter().reading


def test_protected_and_private_methods_and_constructors(m):
    class Turbo(m.Engine):
        def __init__(self):
            super().__init__(3)

        def power(self):
            return super().power() + 100 * self.size()

        def tune(self):
            return super().tune() + 1

    assert (Turbo().run(), subclass(m.Engine)(size=2).run()) == (332, 21)
    with pytest.raises(TypeError, match="only a subclass"):
        m.Engine(1)


def test_an_argument_is_the_callers_object_until_the_call_returns(m):
    class Own(m.Voter):
        def vote(self, tally):
            tally.n = 6
            self.saved = tally

    voter = Own()
    assert m.ballot(voter) == 6
    with pytest.raises(ValueError, match="lent to a callback"):
        _ = voter.saved.n


def test_an_override_and_its_base(m):
    class Dog(m.Animal):
        def sound(self):
            return "woof" + super().sound()

    class Puppy(Dog):
        def legs(self):
            return m.Animal.legs(self) - 1

    assert (Dog("rex").describe(), Puppy().describe()) == ("rex woof... 4", "animal woof... 3")


def test_a_base_that_recurses_reaches_the_override_again(m):
    class Own(m.Animal):
        def countdown(self, n):
            return 10 + super().countdown(n)

    assert m.count_down(Own(), 2) == 32


def test_a_method_that_is_not_overridden_stays_in_the_library(m):
    own = subclass(m.Animal, legs=lambda _: 6)()
    type(own).sound = fail
    assert own.describe() == "animal ... 6"


def test_the_librarys_exception_passes_through_an_override(m):
    class Own(m.Animal):
        def fail(self):
            super().fail()

    with pytest.raises(IndexError, match="no such trick"):
        m.provoke(Own())


def test_final_is_respected(m):
    assert subclass(m.Bird, sound=lambda _: "tweet")().describe() == "animal tweet 2"
    with pytest.raises(TypeError, match=r"can't override Bird::legs\(\).*final"):
        subclass(m.Bird, legs=lambda _: 3)()
    with pytest.raises(TypeError):
        subclass(m.Dodo)


def test_the_same_object_comes_back_and_is_destroyed_once(m):
    gc.collect()
    before, own = m.Animal.alive, subclass(m.Animal)()
    assert (m.same(own) is own, m.Animal.alive) == (True, before + 1)
    del own
    assert m.Animal.alive == before


def test_an_object_that_closes_itself_lasts_until_the_call_returns(m):
    class Own(m.Animal):
        def sound(self):
            self.close()
            return str(m.Animal.alive - before)

    gc.collect()
    before, own = m.Animal.alive, Own()
    assert (own.describe(), m.Animal.alive) == ("animal 1 4", before)
    with pytest.raises(ValueError, match="closed"):
        own.describe()


def test_a_subclass_must_initialise_its_base(m):
    with pytest.raises(ValueError, match=r"super\(\).__init__"):
        m.attempt(subclass(m.Step, __init__=lambda _: None, go=fail)())


def test_an_override_may_come_from_a_mixin_or_be_added_later(m):
    class Loud:
        def sound(self):
            return "LOUD"

    class Own(Loud, m.Animal):
        pass

    assert Own().describe() == "animal LOUD 4"
    Own.legs = lambda _: 8
    assert Own().describe() == "animal LOUD 8"


def test_an_override_that_is_replaced_takes_effect_at_once(m):
    own = subclass(m.Animal, legs=lambda _: 1)()
    assert own.describe() == "animal ... 1"
    type(own).legs = staticmethod(lambda: 2)
    assert own.describe() == "animal ... 2"
    type(own).legs = lambda _: 3
    assert own.describe() == own.describe() == "animal ... 3"
    del type(own).legs
    assert own.describe() == "animal ... 4"


def test_endless_recursion_raises(m):
    class Own(m.Step):
        def go(self):
            return m.attempt(self)

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(200)
    try:
        with pytest.raises(RecursionError):
            m.attempt(Own())
    finally:
        sys.setrecursionlimit(limit)


def test_numbers_and_enums(m):
    seen = []
    codec = subclass(
        m.Codec,
        scale=lambda _, *args: seen.extend(args) or 2,
        flip=lambda _, mood: seen.append(mood) or m.Mood.Calm,
    )()
    assert (m.use_scale(codec), m.use_flip(codec)) == (2.0, m.Mood.Calm)
    assert [(type(each), each) for each in seen] == [
        (float, 1.5),
        (bool, True),
        (int, 1 << 40),
        (m.Mood, m.Mood.Cross),
    ]


def test_text(m):
    labels = iter(["first" * 9, "second" * 9])
    codec = subclass(m.Codec, join=lambda _, a, b: f"{b}|{a}", label=lambda _: next(labels))()
    assert (m.use_join(codec), m.use_label(codec)) == ("é|a\0b", "first" * 9)


def test_structs_and_objects_by_value_are_the_overrides_to_keep(m):
    class Own(m.Codec):
        def shift(self, point, by):
            self.by = by
            point.x -= by.x
            return point

        def annotate(self, note):
            self.note = note
            return m.Note(note.text + "d")

    codec = Own()
    point = m.use_shift(codec)
    assert (point.x, point.y, m.use_annotate(codec)) == (-9, 2, "noted")
    assert (codec.by.y, codec.note.text) == (20, "note")


def test_pointers_to_objects(m):
    same = subclass(m.Codec, pick=lambda _, offered: offered)()
    assert (m.use_pick(same, True), m.use_pick(same, False)) == ("own ... 4", "none")
    cat = subclass(m.Animal, sound=lambda _: "mew")
    assert m.use_pick(subclass(m.Codec, pick=lambda *_: cat("new"))(), False) == "new mew 4"


def test_cells(m):
    class Own(m.Codec):
        def bump(self, count, log):
            count.value *= 20
            super().bump(count, log)
            log.value += "?"
            self.count = count

    codec = Own()
    assert m.use_bump(codec) == "log!?21"
    with pytest.raises(ValueError, match="lent to a callback"):
        _ = codec.count.value


def test_buffers(m):
    codec = subclass(m.Codec, sum=lambda _, data: sum(data), fill=lambda _, data: data.reverse())()
    assert (m.use_sum(codec), m.use_fill(codec)) == (203, 21)
    with pytest.raises(ValueError, match="room for only 2"):
        m.use_fill(subclass(m.Codec, fill=lambda _, data: data.append(3))())
