"""Builds a module with either tool, and runs code that imports what they built."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import nanobind  # type: ignore[import-untyped]

from ..commands import quietly

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Tools:
    bindwright: Path
    python: Path

    def bind(self, header: Path, out: Path, *options: str | Path) -> Path:
        """Returns the folder to import from."""
        quietly(self.bindwright, "build", header, "--out", out, "--python", self.python, *options)
        return out / "python"

    def configure_peer(self, source: Path, out: Path, **settings: str | Path) -> None:
        settings |= {
            "CMAKE_BUILD_TYPE": "Release",
            "Python_EXECUTABLE": self.python,
            "nanobind_DIR": nanobind.cmake_dir(),
            "SOURCE": source,
        }
        definitions = (f"-D{name}={value}" for name, value in settings.items())
        quietly("cmake", "-GNinja", "-S", HERE, "-B", out, *definitions)

    def build_peer(self, out: Path, target: str = "peer") -> None:
        quietly("cmake", "--build", out, "--target", target)

    def run(self, folders: list[Path], *arguments: str) -> None:
        path = os.pathsep.join(map(str, [HERE.parents[1], *folders]))
        environment = os.environ | {"PYTHONPATH": path}
        subprocess.run([self.python, *arguments], env=environment, check=True)
