"""Runs the lifetime graph alone, with no shim and no host, under the sanitizers."""

import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RUNTIME = HERE.parents[1] / "crates/shim/runtime"
SOURCES = sorted(set(HERE.glob("*.cpp")) - {HERE / "driver.cpp"})
CASES = [
    pytest.param(name, id=f"{source.stem}-{name}")
    for source in SOURCES
    for name in re.findall(r"^CASE\((\w+)\)", source.read_text(), re.MULTILINE)
]
FLAGS = ["-g1", "-O1", "-Wall", "-Wextra", "-Werror", "-pthread", f"-I{RUNTIME}"]
# Spare nodes would hide a use after free, but they are state that threads share.
MEMORY = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DBW_MOST_SPARES=0"]
RACES = ["-fsanitize=thread", "-DBW_MOST_SPARES=256"]


def build(folder, sources, checks):
    graph = sorted(RUNTIME.glob("bw_graph*.c"))
    for command in (
        ["gcc", "-std=c99", "-pedantic", "-c", *graph],
        ["g++", "-std=c++17", "-Wl,--wrap=malloc,--wrap=free", "-o", "driver", HERE / "driver.cpp"]
        + [*sources, *(f"{source.stem}.o" for source in graph)],
    ):
        subprocess.run(command + FLAGS + checks, cwd=folder, check=True)
    return folder / "driver"


def check(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, ""), result.stderr


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    return build(tmp_path_factory.mktemp("graph"), SOURCES, MEMORY)


@pytest.mark.parametrize("name", CASES)
def test_case(driver, name):
    check(driver, name)


def test_threads_do_not_race(tmp_path):
    check(build(tmp_path, [HERE / "threads.cpp"], RACES), "threads_destroy_each_object_once")
