"""Repeats the Python tests, and checks that neither heap grows."""

import ctypes
import gc
import inspect
import runpy
import sys

import pytest
from harness import inputs_with

REPEATS = 300
# These count on running once, or are slow.
ONCE = {"test_variables_are_live", "test_a_long_walk_builds_no_chain"}


class MallocInfo(ctypes.Structure):
    _fields_ = [
        ("before", ctypes.c_size_t * 7),
        ("used", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    ]


def heaps():
    """Python's blocks, and malloc's bytes in units of its smallest block."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    gc.collect()
    sys._clear_type_cache()
    return sys.getallocatedblocks(), mallinfo().used // 32


@pytest.mark.parametrize("library", inputs_with("test_python.py", "tests/features"))
def test_nothing_leaks(library, builds):
    module = builds.module(library)
    functions = runpy.run_path(str(library.folder / "test_python.py"))
    setups = [each.__wrapped__ for name, each in functions.items() if name == "_forget"]
    gc.freeze()
    for name, test in functions.items():
        if not name.startswith("test_") or name in ONCE:
            continue
        if list(inspect.signature(test).parameters) != ["m"]:
            continue
        growths = []
        # A leak grows in every round, where a cache that is filling does not.
        while len(growths) < 3 and all(growth >= REPEATS / 2 for growth in growths):
            before = heaps()
            for _ in range(REPEATS):
                for step in *setups, test:
                    step(module)
            growths.append(max(now - then for now, then in zip(heaps(), before, strict=True)))
        assert growths[-1] < REPEATS / 2, name
