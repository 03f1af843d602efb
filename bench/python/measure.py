"""Times the modules `calls` and `peer`. Runs in the interpreter that they were built for."""

import importlib
import platform
import sys
import timeit
from types import ModuleType

from .. import table
from ..kinds import check
from .kinds import KINDS, Kind

# Many short rounds, so that the best of them is likely to have run undisturbed.
ROUNDS = 200
ROUND_SECONDS = 0.002
UNROLLED = 10


def is_bound(kind: Kind, module: ModuleType, may_lack: bool) -> bool:
    """Runs the call once, and stops the benchmark if its value is wrong."""
    scope: dict[str, object] = {"m": module}
    try:
        exec(f"{kind.setup}\n{kind.statement}\nvalue = {kind.check}", scope)  # noqa: S102
    except (AttributeError, TypeError):
        if may_lack:
            return False
        raise
    check(kind.name, module.__name__, scope["value"])
    # Every call costs more while a listener lives, and this one is in a cycle.
    scope.clear()
    return True


class Stopwatch:
    """The best time of one statement in one module."""

    def __init__(self, statement: str, setup: str = "", module: ModuleType | None = None) -> None:
        self.timer = timeit.Timer(f"{statement}\n" * UNROLLED, setup, globals={"m": module})
        warm = min(self.timer.repeat(5, 20)) / 20
        self.loops = max(1, round(ROUND_SECONDS / warm))
        self.nanoseconds = float("inf")

    def run(self) -> None:
        taken = self.timer.timeit(self.loops) * 1e9 / (self.loops * UNROLLED)
        self.nanoseconds = min(self.nanoseconds, taken)


def main() -> None:
    ours, peer = (importlib.import_module(name) for name in ("calls", "peer"))
    kinds = [kind for kind in KINDS if kind.name in sys.argv[1:]]
    watches = {
        (kind.name, module): Stopwatch(kind.statement, kind.setup, module)
        for kind in kinds
        for module in (ours, peer)
        if is_bound(kind, module, may_lack=kind.optional and module is ours)
    }
    loop = Stopwatch("pass")
    for _ in range(ROUNDS):
        for watch in (loop, *watches.values()):
            watch.run()

    def costs(module: ModuleType) -> table.Times:
        return {
            kind.name: (watches[kind.name, module].nanoseconds - loop.nanoseconds) / kind.calls
            for kind in kinds
            if (kind.name, module) in watches
        }

    conditions = f"CPython {platform.python_version()}, best of {ROUNDS} rounds"
    table.show(conditions, costs(ours), "nanobind", costs(peer))


if __name__ == "__main__":
    main()
