"""Times the modules `calls` and `peer`. Runs in the interpreter that they were built for."""

import importlib
import platform
import statistics
import timeit
from types import ModuleType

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
    if scope["value"] != kind.expected:
        raise SystemExit(
            f"{kind.name}: {module.__name__} gave {scope['value']!r}, not {kind.expected!r}"
        )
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
    watches = {
        (kind.name, module): Stopwatch(kind.statement, kind.setup, module)
        for kind in KINDS
        for module in (ours, peer)
        if is_bound(kind, module, may_lack=kind.optional and module is ours)
    }
    loop = Stopwatch("pass")
    for _ in range(ROUNDS):
        for watch in (loop, *watches.values()):
            watch.run()

    def cost(kind: Kind, module: ModuleType) -> float:
        return (watches[kind.name, module].nanoseconds - loop.nanoseconds) / kind.calls

    print(f"\nNanoseconds a call on CPython {platform.python_version()}, best of {ROUNDS} rounds")
    print(f"{'kind':<10}{'bindwright':>12}{'nanobind':>12}{'times as fast':>16}")
    ratios = []
    for kind in KINDS:
        theirs = cost(kind, peer)
        if (kind.name, ours) in watches:
            ratios.append(theirs / cost(kind, ours))
            print(f"{kind.name:<10}{cost(kind, ours):>12.1f}{theirs:>12.1f}{ratios[-1]:>16.2f}")
        else:
            print(f"{kind.name:<10}{'not bound':>12}{theirs:>12.1f}")
    print(f"{f'geometric mean of {len(ratios)}':<34}{statistics.geometric_mean(ratios):>16.2f}")


if __name__ == "__main__":
    main()
