import gc
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import attempt


def fail():
    raise KeyError("on purpose")


def counter(m):
    class Counter(m.Listener):
        def tick(self, count):
            self.count = count

    return Counter()


@pytest.fixture
def unraisable(monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: reported.append(report.exc_type))
    return reported


@pytest.fixture
def child(m):
    """Runs a program in a process of its own, which must end in good time."""
    folder = Path(m.__file__).parents[1]
    return lambda program: attempt(
        "timeout", "60", sys.executable, "-c", f"import threads as m\n{program}", PYTHONPATH=folder
    )


def test_callbacks_arrive_on_the_librarys_threads(m):
    seen = set()
    assert m.sum_in_parallel(4, lambda i: seen.add(threading.get_ident()) or i * i) == 14
    assert threading.get_ident() not in seen


def test_callbacks_may_call_the_library_from_many_threads(m):
    def nested(i):
        return m.sum_in_parallel(2, lambda j: i + j)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda n: m.sum_in_parallel(n, nested), [1, 2, 3])) == [1, 4, 9]


def test_a_failure_with_no_call_to_raise_it_is_reported(m, unraisable):
    m.run_on_thread(fail)
    assert (m.ask_on_thread(lambda: 5), m.ask_on_thread(fail)) == (5, -1)
    assert unraisable == [KeyError, KeyError]


def test_no_result_is_invented(child):
    result = child("m.sum_in_parallel(1, lambda i: 1 // i)")
    assert result.returncode != 0
    assert "ZeroDivisionError" in result.stderr and "`on_error` hint" in result.stderr


def test_a_destructor_may_join_a_thread_that_is_calling_back(m):
    listener = counter(m)
    with m.Ticker(listener) as ticker:
        ticker.wait_for(2)
    assert (listener.count >= 1, m.Ticker.living()) == (True, 0)
    m.Ticker(counter(m)).wait_for(1)
    assert m.Ticker.living() == 0


def test_a_cycle_is_collected_while_its_thread_runs(m, unraisable):
    listener = counter(m)
    listener.ticker = m.Ticker(listener)
    listener.ticker.wait_for(1)
    watch = weakref.ref(listener)
    del listener
    # It is reachable for as long as a tick is in progress.
    while m.Ticker.living():
        gc.collect()
    gc.collect()
    assert (watch(), unraisable) == (None, [])


def test_a_listener_may_close_what_is_calling_it(m, unraisable):
    class Closer(m.Listener):
        def tick(self, count):
            started.wait()
            ticker.close()

    started = threading.Event()
    ticker = m.Ticker(Closer())
    started.set()
    while m.Ticker.living():
        gc.collect()
    assert unraisable == []


ENDINGS = {
    "a joined thread": """
class Own(m.Listener):
    def tick(self, count): pass
ticker = m.Ticker(Own())
ticker.wait_for(2)
""",
    "a detached thread": """
called = threading.Event()
m.call_forever(lambda: called.set() or 1)
called.wait()
""",
    "a static destructor": "m.call_at_exit(lambda: print('too late'))",
    "a thread that a static destructor joins": """
called = threading.Event()
m.call_until_exit(called.set)
called.wait()
""",
    "a daemon thread": """
called = threading.Event()
def spin():
    while True: m.run_on_thread(called.set)
threading.Thread(target=spin, daemon=True).start()
called.wait()
""",
}


@pytest.mark.parametrize("caller", ENDINGS)
def test_callbacks_during_shutdown(child, caller):
    result = child(f"import threading\n{ENDINGS[caller]}\nprint('done')")
    assert (result.returncode, result.stdout, result.stderr) == (0, "done\n", "")


def test_a_thread_may_call_the_library_while_it_is_joined(m):
    queue, sizes = m.Queue(), []
    m.Poller(queue, lambda given: sizes.append(queue.size()))
    assert (m.Poller.living(), sizes[-1]) == (0, 0)
