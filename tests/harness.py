"""Runs bindwright as a user does, and builds each test input once for a whole run."""

import fcntl
import importlib
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
BINDWRIGHT = Path(os.environ.get("BINDWRIGHT", ROOT / "target/debug/bindwright"))
WARNINGS = "-Wall -Wextra -Werror"
# The folders of the repository that have a folder for each library.
GROUPS = "tests/features", "tests/libraries", "tests/reports", "examples"


def attempt(*command, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command,
        cwd=cwd,
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )


def run(*command, cwd=None, **variables):
    """Returns what a command prints, which must succeed."""
    result = attempt(*command, cwd=cwd, **variables)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def bindwright(*arguments, cwd=None, **variables):
    """Like `run`, but it keeps a sanitizer that the tests run under out of the toolchain."""
    return run(BINDWRIGHT, *arguments, cwd=cwd, **({"LD_PRELOAD": ""} | variables))


@contextmanager
def locked(path):
    with open(path, "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def libclang(major):
    return f"/usr/lib/llvm-{major}/lib"


def check_snapshot(path, actual):
    """With BINDWRIGHT_UPDATE_SNAPSHOTS set, this writes the file instead."""
    if os.environ.get("BINDWRIGHT_UPDATE_SNAPSHOTS"):
        path.write_text(actual)
    assert actual == path.read_text()


@dataclass(frozen=True)
class Input:
    """A folder of the repository with a library to bind, which is named as the folder is.

    It has a `lib.rs`, a `bindwright.toml`, or else just a header and perhaps sources.
    """

    folder: Path

    @property
    def name(self):
        return self.folder.name

    @property
    def is_crate(self):
        return (self.folder / "lib.rs").exists()

    def arguments(self, scratch):
        """What names it on the command line, in its own folder."""
        if self.is_crate:
            crate = scratch / f"{self.name}.crate"
            crate.mkdir(exist_ok=True)
            shutil.copy(self.folder / "lib.rs", crate)
            manifest = (
                f'[package]\nname = "{self.name}"\nedition = "2024"\n[lib]\npath = "lib.rs"\n'
            )
            (crate / "Cargo.toml").write_text(manifest)
            return [crate]
        if (self.folder / "bindwright.toml").exists():
            return []
        sources = [f"--source={path.name}" for path in self.folder.glob(f"{self.name}.c*")]
        return [*(path.name for path in self.folder.glob(f"{self.name}.h*")), *sources]

    def bind(self, command, scratch, *options, **variables):
        """Runs a command on it, with every warning in generated code an error."""
        for name in "CFLAGS", "CXXFLAGS":
            variables[name] = f"{WARNINGS} {variables.get(name, os.environ.get(name, ''))}"
        variables = {"JDK_JAVAC_OPTIONS": "-Werror", "CSFLAGS": "-warnaserror"} | variables
        arguments = [*self.arguments(scratch), "--name", self.name, "--python", sys.executable]
        return bindwright(command, *arguments, *options, cwd=self.folder, **variables)


class Builds:
    """The output folders of one run, which its workers share."""

    def __init__(self, folder):
        self.folder = folder

    def of(self, library, host):
        """The output folder of an `Input`, once it has been built for a host."""
        out = self.folder / library.name
        # These two share their native library.
        hosts = "java,csharp" if host in ("java", "csharp") else host
        with locked(self.folder / f"{library.name}.lock"):
            if not (out / host).exists():
                library.bind("build", self.folder, "--out", out, "--lang", hosts)
        return out

    def of_all(self, libraries, host):
        """The same for several. Two workers that both need them start at different ends."""
        step = -1 if os.environ.get("PYTEST_XDIST_WORKER") == "gw1" else 1
        return [self.of(library, host) for library in libraries[::step]][::step]

    def module(self, library):
        sys.path.insert(0, str(self.of(library, "python") / "python"))
        try:
            return importlib.import_module(library.name)
        finally:
            del sys.path[0]


def inputs_with(pattern, *groups):
    """Each input in these folders of the repository that has a file to match a pattern."""
    folders = {path.parent for group in groups for path in (ROOT / group).glob(f"*/{pattern}")}
    return [Input(folder) for folder in sorted(folders)]
