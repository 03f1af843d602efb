"""Binds the benchmark's library for Java or C#, with either tool."""

import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from ..commands import keep_current, quietly
from ..options import HEADER

INTERFACE = Path(__file__).with_name("peer.i")
SWIG = Path(sys.executable).with_name("swig")


@dataclass(frozen=True)
class Tools:
    host: str
    bindwright: Path
    library: Path
    work: Path

    @property
    def link(self) -> list[str]:
        return ["-L", str(self.library.parent), "-l", "calls"]

    def bind(self) -> Path:
        """Returns the folder of the jar or the assembly."""
        print(f"Binding {self.library.name} for {self.host} with bindwright", flush=True)
        out = self.work / "bindwright"
        quietly(self.bindwright, "build", HEADER, "--lang", self.host, "--out", out, *self.link)
        return out / self.host

    def bind_peer(self, options: list[str], includes: list[Path]) -> Path:
        """Returns the folder of the host's sources and of libpeer.so."""
        out = self.work / "swig"
        glue = out / "peer.cpp"
        generate = [str(SWIG), "-c++", f"-{self.host}", *options, f"-I{HEADER.parent}"]
        generate += ["-outdir", str(out), "-o", str(glue), str(INTERFACE)]
        # SWIG's manual asks for the second of these wherever its JNI code is optimised.
        build = ["g++", "-O2", "-fno-strict-aliasing", "-std=c++17", "-shared", "-fPIC", str(glue)]
        build += [f"-I{folder}" for folder in (HEADER.parent, *includes)]
        build += [*self.link, f"-Wl,-rpath,{self.library.parent}", "-o", str(out / "libpeer.so")]

        def fill() -> None:
            print(f"Binding it with SWIG {version('swig')}", flush=True)
            quietly(*generate)
            quietly(*build)

        inputs = [version("swig"), HEADER.read_text(), INTERFACE.read_text(), *generate, *build]
        keep_current(out, inputs, fill)
        return out
