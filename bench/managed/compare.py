"""Checks both tools' values, and then times them."""

from collections.abc import Callable, Iterable

from .. import table
from ..kinds import check

OURS, PEER = "Bindwright", "Swig"
KINDS = [
    "scalars",
    "overload",
    "method",
    "getter",
    "create",
    "struct",
    "string",
    "override",
    "error",
]

# A tool, a kind, and the nanoseconds a call in one round.
Round = tuple[str, str, float]


def fields(printed: str) -> list[list[str]]:
    """Splits lines of the form `TOOL KIND VALUE`, in which the harnesses report."""
    return [line.split(" ", 2) for line in printed.splitlines()]


def compare(
    runtime: str, chosen: list[str], printed: str, time: Callable[[list[str]], Iterable[Round]]
) -> None:
    values = {(tool, kind): value for tool, kind, value in fields(printed)}
    for tool in OURS, PEER:
        for kind in KINDS:
            check(kind, tool, values.get((tool, kind)))

    kinds = [kind for kind in KINDS if kind in chosen]
    if not kinds:
        print(f"Not timed on {runtime}: {', '.join(chosen)}")
        return
    print(f"Timing {', '.join(kinds)}", flush=True)
    rounds: dict[tuple[str, str], list[float]] = {}
    for tool, kind, nanoseconds in time(kinds):
        rounds.setdefault((tool, kind), []).append(nanoseconds)
    ours, theirs = ({kind: min(rounds[tool, kind]) for kind in kinds} for tool in (OURS, PEER))
    table.show(f"{runtime}, best of {len(rounds[OURS, kinds[0]])} rounds", ours, "SWIG", theirs)
