import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import BINDWRIGHT, attempt, bindwright, check_snapshot, run


@dataclass
class Project:
    """A user's folder, in which every command runs."""

    folder: Path

    def __truediv__(self, name):
        return self.folder / name

    def write(self, files):
        for name, content in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def run(self, *command, **variables):
        return run(*command, cwd=self.folder, **variables)

    def bindwright(self, *arguments, **variables):
        return bindwright(*arguments, cwd=self.folder, **variables)

    def build(self, *arguments, **variables):
        return self.bindwright("build", "--python", sys.executable, *arguments, **variables)

    def report(self, *arguments, **variables):
        return json.loads(self.bindwright("report", "--format=json", *arguments, **variables))

    def bound(self, *arguments, **variables):
        return {row["name"] for row in self.report(*arguments, **variables)["bound"]}

    def skipped(self, *arguments, **variables):
        rows = self.report(*arguments, **variables)["skipped"]
        return {row["name"]: row["reason"] for row in rows}

    def error(self, *arguments, **variables):
        """The diagnostics of a command that must refuse."""
        result = attempt(BINDWRIGHT, *arguments, cwd=self.folder, LD_PRELOAD="", **variables)
        assert result.returncode == 2, result.stdout + result.stderr
        assert "= help: " in result.stderr
        return result.stderr

    def python(self, code, path="bindings/python"):
        return self.run(sys.executable, "-B", "-c", code, PYTHONPATH=self / path).strip()

    def evaluate(self, expression, path="bindings/python"):
        """Prints an expression, in a process of its own that has imported `geo`."""
        return self.python(f"import geo; print({expression})", path)

    def shared_library(self, path, source, *flags):
        (self / path).parent.mkdir(exist_ok=True)
        self.run("cc", "-shared", "-fPIC", "-o", path, source, *flags)

    def archive(self, path, source, *flags):
        (self / path).parent.mkdir(exist_ok=True)
        self.run("cc", "-c", "-fPIC", "-o", "member.o", source, *flags)
        self.run("ar", "rcs", path, "member.o")

    def files(self, folder="bindings", *, times=False):
        """The content or the time of each file in an output folder, but for its caches."""
        root = self / folder
        paths = [p for p in root.rglob("*") if p.is_file() and ".bindwright" not in p.parts]
        return {
            str(path.relative_to(root)): path.stat().st_mtime_ns if times else path.read_bytes()
            for path in paths
        }

    def moved(self, name):
        return Project(Path(shutil.move(self.folder, self.folder.with_name(name))))


@pytest.fixture(scope="session")
def new_project(tmp_path_factory):
    def make(name="project"):
        folder = tmp_path_factory.mktemp("cli").resolve() / name
        folder.mkdir()
        return Project(folder)

    return make


@pytest.fixture
def project(new_project):
    return new_project()


@pytest.fixture
def geo(project):
    """A project with the smallest of C libraries."""
    project.write(
        {
            "geo.h": "int area(int width, int height);\n",
            "geo.c": "int area(int width, int height) { return width * height; }\n",
            "bindwright.toml": 'inputs = ["geo.h"]\nsources = ["geo.c"]\n',
        }
    )
    return project


@pytest.fixture
def snapshot():
    folder = Path(__file__).with_name("snapshots")
    return lambda name, actual: check_snapshot(folder / f"{name}.txt", actual)
