"""Compares the CPU time from a wide header to its module, and the module's size."""

import os
from collections.abc import Callable
from pathlib import Path

from .. import wide
from ..commands import empty, quietly
from .tools import Tools

CHECK = """
import peer, wide
for m in peer, wide:
    assert m.f719(1.0, 2, 3, 4, 5, 6) == m.C0(1, 2, 3, 4, 5, 6.0).sum() == 21
"""


def peer_source() -> str:
    lines = ["#include <nanobind/nanobind.h>", '#include "wide.hpp"', "NB_MODULE(peer, m) {"]
    lines += (f'm.def("{name}", &wide::{name});' for name in wide.FUNCTIONS)
    lines += (
        f'nanobind::class_<wide::{name}>(m, "{name}")'
        f'.def(nanobind::init<{", ".join(types)}>()).def("sum", &wide::{name}::sum);'
        for name, types in wide.CLASSES.items()
    )
    return "\n".join([*lines, "}", ""])


def cpu_seconds(step: Callable[[], object]) -> float:
    before = os.times()
    step()
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def stripped_kilobytes(folder: Path, scratch: Path) -> float:
    size = 0
    for library in folder.rglob("*.so"):
        quietly("strip", "-o", scratch, library)
        size += scratch.stat().st_size
    return size / 1000


def compare(tools: Tools, work: Path) -> None:
    print("\nBuilding the wide header with both tools", flush=True)
    # Nothing may come from an earlier build.
    os.environ["CCACHE_DISABLE"] = os.environ["SCCACHE_RECACHE"] = "1"
    empty(work)
    header, source = work / "wide.hpp", work / "peer.cpp"
    header.write_text(wide.header())
    source.write_text(peer_source())
    out, peer = work / "bindwright", work / "nanobind"

    ours = cpu_seconds(lambda: tools.bind(header, out))
    # nanobind's default, -Os, is what it advises for build time and size.
    theirs = cpu_seconds(lambda: tools.configure_peer(source, peer))
    runtime = cpu_seconds(lambda: tools.build_peer(peer, "nanobind-static"))
    theirs += runtime + cpu_seconds(lambda: tools.build_peer(peer))
    tools.run([out / "python", peer], "-c", CHECK)

    print(f"{'':<12}{'CPU seconds':>12}{'stripped KB':>14}")
    for name, seconds, folder in ("bindwright", ours, out / "python"), ("nanobind", theirs, peer):
        print(f"{name:<12}{seconds:>12.1f}{stripped_kilobytes(folder, work / 'stripped'):>14.0f}")
    print(f"nanobind's time includes {runtime:.1f} s for its run-time library.")
