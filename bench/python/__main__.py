"""Binds the benchmark's library with bindwright and with nanobind, and times both."""

from importlib.metadata import version
from pathlib import Path

from ..options import HEADER, parser
from . import build_time
from .tools import HERE, Tools


def compare_calls(tools: Tools, library: Path, work: Path, kinds: list[str]) -> None:
    print(f"Binding {library.name} with bindwright and nanobind {version('nanobind')}", flush=True)
    ours = tools.bind(HEADER, work / "bindwright", "-L", library.parent, "-l", "calls")
    peer = work / "nanobind"
    tools.configure_peer(HERE / "calls_peer.cpp", peer, OPTIONS="NOMINSIZE;LTO", LIBRARY=library)
    tools.build_peer(peer)
    tools.run([ours, peer], "-m", "bench.python.measure", *kinds)


def main() -> None:
    arguments = parser()
    arguments.add_argument("--python", type=Path, required=True, help="the interpreter to time")
    arguments.add_argument("--wide", action="store_true", help="also time a large build")
    options = arguments.parse_args()

    tools = Tools(options.bindwright, options.python)
    # CMake remembers an interpreter's headers, so each interpreter has a folder of its own.
    work = options.work / "-".join(options.python.resolve().parts[1:])
    compare_calls(tools, options.library, work / "calls", options.kinds)
    if options.wide:
        build_time.compare(tools, work / "wide")


if __name__ == "__main__":
    main()
