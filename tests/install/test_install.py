"""`cargo install` gives a binary that needs nothing from the source that it was built from."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The same paths on every run let Cargo reuse the dependencies that it has compiled.
WORK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute() / "install-test"
SOURCE = WORK / "source"
CARGO_HOME = WORK / "cargo-home"


def run(*command, cwd, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def delete_source():
    for folder in SOURCE, CARGO_HOME / "git":
        if folder.exists():
            shutil.rmtree(folder)


def make_repository():
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, SOURCE / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ["init"], ["add", "--all"], ["commit", "--message", "Copy"]:
        run(*git, *command, cwd=SOURCE, GIT_CONFIG_GLOBAL=os.devnull)


def make_cargo_home():
    """Shares the user's registry but not their clones, so that Cargo's own can be deleted too."""
    real = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    CARGO_HOME.mkdir(exist_ok=True)
    for name in "registry", "config.toml", "config":
        (CARGO_HOME / name).unlink(missing_ok=True)
        if (real / name).exists():
            (CARGO_HOME / name).symlink_to(real / name)


def install(origin, root):
    WORK.mkdir(parents=True, exist_ok=True)
    with open(WORK / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        delete_source()
        make_repository()
        make_cargo_home()
        options = ["--debug", "--locked", "--target-dir", WORK / "target", "--root", root]
        run("cargo", "install", *origin, *options, cwd=WORK, CARGO_HOME=CARGO_HOME)
        delete_source()
        # The other test would bring the source back, so the binary is used under the lock.
        yield root / "bin/bindwright"


@pytest.fixture(params=[("--path", SOURCE), ("--git", SOURCE.as_uri())], ids=["path", "git"])
def installed(request, tmp_path):
    yield from install(request.param, tmp_path / "installed")


def test_the_installed_binary_builds_an_example(installed, tmp_path):
    example = shutil.copytree(ROOT / "examples/pi", tmp_path / "pi")
    run(installed, "build", "--python", sys.executable, cwd=example)
    output = run(sys.executable, "main.py", cwd=example, PYTHONPATH=example / "bindings/python")
    assert "3.14159265358979323846" in output
    assert list(installed.parent.iterdir()) == [installed]
