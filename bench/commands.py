"""Runs the programs that build and time a benchmark."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path


def quietly(*command: str | Path) -> str:
    """Returns what the command prints, which is shown only if it fails."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def empty(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def keep_current(folder: Path, inputs: list[str], fill: Callable[[], object]) -> None:
    """Fills the folder anew, unless it was last filled from the same inputs."""
    stamp, wanted = folder / "inputs.txt", "\n".join(inputs)
    if not stamp.exists() or stamp.read_text() != wanted:
        empty(folder)
        fill()
        stamp.write_text(wanted)
