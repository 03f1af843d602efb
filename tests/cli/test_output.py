"""What is written to the output folder, and what is left alone."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest


def test_only_what_changed_is_rewritten(geo):
    geo.build()
    before = geo.files(times=True)
    geo.build()
    assert geo.files(times=True) == before
    geo.write({"geo.c": "int area(int width, int height) { return 1; }"})
    geo.build()
    (changed,) = (name for name, time in geo.files(times=True).items() if time != before[name])
    assert changed.startswith("python/geo/_native.")


@pytest.mark.parametrize("name", ["CMakeLists.txt", "python/geo/__init__.py", "shim"])
def test_a_foreign_file_is_never_overwritten(geo, name):
    geo.write({f"bindings/{name}": "mine"})
    assert geo.error("generate").count(f"bindings/{name} is in the way") == 1
    assert geo.files() == {name: b"mine"}


def test_stale_files_go_and_foreign_ones_stay(geo):
    geo.bindwright("generate")
    geo.write({"bindings/shim/notes.txt": "mine", "geo.cpp": "int area(int, int) { return 0; }"})
    geo.write({"bindwright.toml": 'inputs = ["geo.h"]\nsources = ["geo.cpp"]'})
    geo.bindwright("generate")
    assert {"shim/geo_1.cpp", "shim/notes.txt"} <= set(geo.files())
    assert "shim/geo_1.c" not in geo.files()


def test_runs_at_the_same_time_take_turns_and_share_the_folder(geo):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: geo.build("--name", name), ["geo", "other", "geo"]))
    assert geo.python("import geo, other; print(geo.area(1, 2), other.area(3, 4))") == "2 12"


def test_the_bytes_do_not_depend_on_the_run_or_the_place(geo):
    geo.bindwright("generate", "--lang=c,python", "-I.", "-L.")
    before = geo.files()
    assert not [name for name, text in before.items() if bytes(geo.folder.parent) in text]
    moved = geo.moved("elsewhere")
    shutil.rmtree(moved / "bindings")
    moved.bindwright("generate", "--lang=c,python", "-I.", "-L.")
    assert moved.files() == before


def test_a_moved_project_and_a_moved_output_folder_rebuild(geo):
    geo.build()
    moved = geo.moved("elsewhere")
    moved.run("mv", "bindings", "made")
    moved.write({"geo.c": "int area(int width, int height) { return -1; }"})
    moved.build("--out", "made")
    assert moved.evaluate("geo.area(2, 3)", "made/python") == "-1"


def test_the_tree_builds_with_cmake_alone(geo):
    geo.bindwright("generate", "--lang=c,python")
    moved = geo.moved("elsewhere")
    shutil.rmtree(moved / "bindings/.bindwright")
    moved.run("cmake", "-GNinja", "-Sbindings", "-Bb", f"-DPython_EXECUTABLE={sys.executable}")
    moved.run("cmake", "--build", "b")
    moved.run("cmake", "--install", "b", "--component=python", "--prefix=bindings/python")
    assert moved.evaluate("geo.area(2, 3)") == "6"
    assert (moved / "b/c/lib/libgeo.so").exists()


@pytest.mark.parametrize("command", ["generate", "build"])
def test_the_tree_installs_with_pip_alone(geo, command):
    geo.bindwright(command, "--name", "geo_", "--python", sys.executable)
    geo.write({"geo.c": "int area(int width, int height) { return -1; }"})
    options = ["--no-build-isolation", "--no-index", "--target", "site"]
    geo.run(sys.executable, "-m", "pip", "install", *options, "./bindings")
    assert geo.python("import geo_; print(geo_.area(2, 3))", "site") == "-1"
