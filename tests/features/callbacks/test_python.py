import gc
import weakref

import pytest


class Failure(Exception):
    pass


def fail(*_):
    raise Failure


class Adder:
    def __init__(self, amount):
        self.amount = amount

    def __call__(self, x):
        return x + self.amount


def test_any_callable_is_a_function(m):
    assert [m.twice(f, -3) for f in (lambda x: x * x, abs, Adder(1), Adder(2).__call__)] == [
        81,
        3,
        -1,
        1,
    ]
    assert (m.is_given(print), m.is_given(None)) == (True, False)
    with pytest.raises(TypeError, match="must be callable or None, not int"):
        m.twice(1, 1)


def test_text_and_objects_cross(m):
    events = []

    def handle(event):
        event.handled = len(event.name)
        events.append(event)

    assert (m.greet(str.upper), m.dispatch(handle)) == ("WORLD!", 5)
    with pytest.raises(ValueError, match="lent to a callback"):
        _ = events[0].name


def test_an_exception_unwinds_through_the_library(m):
    m.unwound = 0
    with pytest.raises(Failure):
        m.guarded(lambda: m.guarded(fail))
    assert m.unwound == 2


def test_a_callable_that_is_not_kept_goes_with_the_call(m):
    for call in m.twice, m.apply, lambda f, count: m.for_each(count, f):
        f = Adder(1)
        watch = weakref.ref(f)
        call(f, 1)
        del f
        assert watch() is None


KEEPERS = [
    ("Button", "set_handler", "click"),
    ("Filter", "set_function", "run"),
    ("Timer", "set_tick", "fire"),
]


def keepers(m):
    for name, setter, runner in KEEPERS:
        cls = getattr(m, name)
        yield cls, getattr(cls, setter), getattr(cls, runner)


def test_a_kept_callable_lasts_until_it_is_replaced(m):
    for cls, give, run in keepers(m):
        keeper, first, second = cls(), Adder(1), Adder(2)
        watches = [weakref.ref(first), weakref.ref(second)]
        give(keeper, first)
        del first
        gc.collect()
        assert run(keeper, 10) == 11
        give(keeper, second)
        del second
        assert (run(keeper, 10), watches[0]()) == (12, None)
        del keeper
        assert watches[1]() is None


def test_a_callable_that_refers_to_its_keeper_is_collected(m):
    for cls, give, run in keepers(m):
        f = Adder(1)
        f.keeper = keeper = cls()
        give(keeper, f)
        watch = weakref.ref(f)
        del f
        gc.collect()
        assert run(keeper, 1) == 2
        del keeper
        gc.collect()
        assert watch() is None


def test_a_callable_may_replace_itself_or_close_its_keeper(m):
    for cls, give, run in keepers(m):
        keeper = cls()
        give(keeper, lambda x, keeper=keeper, give=give: give(keeper, abs) or 7)
        assert (run(keeper, -1), run(keeper, -1)) == (7, 1)
        give(keeper, lambda x, keeper=keeper: keeper.close() or 8)
        assert run(keeper, 0) == 8


def test_listeners_accumulate(m):
    button = m.Button()
    for amount in range(20):
        button.add_listener(Adder(amount))
    gc.collect()
    assert button.click(0) == 190


def test_the_librarys_own_are_callable_and_can_be_passed_back(m):
    add, negate = m.adder(5), m.negation()
    assert (add(1), negate(2), m.twice(add, 1), m.apply(negate, 3)) == (6, -2, 11, -3)
    with pytest.raises(TypeError):
        add("1")


def test_a_callable_comes_back_as_itself(m):
    button, f = m.Button(), Adder(1)
    assert button.handler() is None
    button.set_handler(f)
    assert button.handler() is f


def test_pointers_without_user_data_are_told_apart(m):
    filters = [m.Filter() for _ in range(50)]
    for amount, each in enumerate(filters):
        each.set_function(Adder(amount))
    assert [each.run(0) for each in filters] == list(range(50))
    assert m.apply(None, 4) == 4


@pytest.mark.parametrize("most", [256])
def test_pointers_without_user_data_are_limited(m, most):
    gc.collect()
    filters = [m.Filter() for _ in range(most)]
    for amount, each in enumerate(filters):
        each.set_function(Adder(amount))
    with pytest.raises(RuntimeError, match=f"keeps {most} callables as a Unary"):
        m.apply(abs, -1)
    filters[0].close()
    assert m.apply(abs, -1) == 1


def test_user_data_is_hidden(m):
    rows = []
    assert m.for_each(4, lambda value: value * value) == 14
    assert (m.each_row(lambda row: rows.append(row) or 3), rows) == (3, [["a", None]])


def test_an_exception_waits_for_c_to_return(m):
    calls = []
    with pytest.raises(Failure):
        m.for_each(5, lambda value: calls.append(value) or (fail() if value == 1 else 0))
    assert (calls, m.visited) == ([0, 1], 5)


def test_a_hook_is_saved_and_restored(m):
    m.set_hook(Adder(1))
    old = m.set_hook(Adder(2))
    assert m.call_hook(0) == 2
    m.set_hook(old)
    del old
    assert m.call_hook(0) == 1
    m.set_hook(None)


def test_an_address_that_is_no_user_data_is_passed(m):
    assert m.list_first(m.list_of_one(), lambda item: item) == 42
