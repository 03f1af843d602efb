"""The arguments that `cargo xtask bench` gives to every host's benchmark."""

import argparse
from pathlib import Path

from .kinds import EXPECTED

HEADER = Path(__file__).parent / "calls/calls.hpp"


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(prog="cargo xtask bench", usage=argparse.SUPPRESS)
    common.add_argument("--bindwright", type=Path, required=True)
    common.add_argument("--library", type=Path, required=True, help="the built libcalls.so")
    common.add_argument("--work", type=Path, required=True, help="a folder for the builds")
    common.add_argument("--kinds", nargs="+", choices=EXPECTED, default=list(EXPECTED))
    return common
