"""Each error gives the place, the cause and what to do, and leaves earlier output whole."""

import shutil
import sys

import pytest

GOOD = {
    "geo.h": "int area(int side);\n",
    "geo.c": "int area(int side) { return side * side; }\n",
    "bindwright.toml": 'inputs = ["geo.h"]\nsources = ["geo.c"]\n',
}


def config(line):
    return {"bindwright.toml": f"{GOOD['bindwright.toml']}{line}\n"}


@pytest.fixture(scope="module")
def once_built(new_project):
    project = new_project()
    project.write(GOOD)
    project.build()
    return project


@pytest.fixture
def refusal(once_built):
    """Spoils some files of a project that was built, and gives the error of the next build."""

    def refuse(files, *flags, **variables):
        before = once_built.files()
        once_built.write(GOOD | files)
        error = once_built.error("build", "--python", sys.executable, *flags, **variables)
        assert once_built.files() == before
        assert once_built.evaluate("geo.area(3)") == "9"
        return error

    return refuse


SNAPSHOTS = {
    "missing_header": ({"bindwright.toml": 'inputs = ["goe.h"]'}, []),
    "missing_source": ({}, ["--source", "more.c"]),
    "missing_folder": (config('include = ["nowhere"]'), []),
    "missing_config": ({}, ["--config", "other.toml"]),
    "no_input": ({"bindwright.toml": ""}, []),
    "syntax": ({"geo.h": "int area(int side)\nint more(void);\n"}, []),
    "missing_include": ({"geo.h": '#include "units.h"\n'}, []),
    "unknown_library": (config('link = ["m", "nowhere"]'), []),
    "no_library": ({"libtext.so": b"\0\1\2"}, ["-l", "libtext.so"]),
    "no_source": ({"geo.f": ""}, ["--source", "geo.f"]),
    "undefined": ({"geo.c": "int helper(int);\nint area(int n) { return helper(n); }"}, []),
    "defined_twice": ({"copy.c": GOOD["geo.c"]}, ["--source", "copy.c"]),
    "unknown_key": (config('link-dirs = ["."]'), []),
    "unknown_value": (config('names = "kept"'), []),
    "no_list": (config('link = "m"'), []),
    "no_text": (config("std = 17"), []),
    "no_name": (config('name = "my-geo"'), []),
    "no_match": (config('only = ["aera"]'), []),
    "other_standard": ({}, ["-xc", "-std=c++17"]),
    "features": ({}, ["--features", "fast"]),
    "out_is_a_file": ({}, ["--out", "geo.c/bindings"]),
}


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_diagnostic(refusal, snapshot, name):
    files, flags = SNAPSHOTS[name]
    snapshot(f"error_{name}", refusal(files, *flags))


def test_an_error_in_a_source(refusal):
    error = refusal({"geo.c": "int area(int side) {\n    return sid;\n}\n"})
    assert "--> geo.c:2:12" in error
    assert "undeclared" in error


def test_an_unknown_standard(refusal):
    error = refusal(config('std = "c++19"'))
    assert "knows no standard `c++19`\n --> bindwright.toml:3:7" in error


def test_an_unknown_package(refusal):
    error = refusal(config('pkg_config = ["nowhere"]'))
    assert "pkg-config can't find `nowhere`" in error
    assert "--> bindwright.toml:3:15" in error


def test_an_archive_that_is_not_position_independent(refusal, once_built):
    once_built.write({"old.c": "int total; int *area(void) { return &total; }"})
    once_built.archive("libold.a", "old.c", "-fno-pic")
    error = refusal({"geo.c": ""}, "-l", "libold.a")
    assert "libold.a is not position-independent code" in error


def test_a_shared_library_that_lacks_one_of_its_own(refusal, once_built):
    once_built.write({"part.c": "int helper(int); int area(int n) { return helper(n); }"})
    once_built.shared_library("libpart.so", "part.c")
    assert "a linked library needs `helper`" in refusal({"geo.c": ""}, "-L.", "-lpart")


def test_a_flag_that_the_compiler_refuses(refusal):
    assert "-fnonsense" in refusal({}, CFLAGS="-fnonsense")


@pytest.mark.parametrize("missing", ["cc", "c++", "cmake", "ninja"])
def test_a_missing_program(refusal, tmp_path, missing):
    for name in {"cc", "c++", "cmake", "ninja"} - {missing}:
        (tmp_path / name).symlink_to(shutil.which(name))
    error = refusal({}, "-xc++", PATH=tmp_path, CC="", CXX="")
    assert f"`{missing}` is not on the PATH" in error
    assert "apt-get install" in error


def test_a_variable_that_names_nothing(refusal, tmp_path):
    assert "CC names `nowhere`, which is no program" in refusal({}, CC="nowhere")
    assert "there is no libclang there" in refusal({}, LIBCLANG_PATH=tmp_path)


def test_a_python_that_will_not_do(refusal, tmp_path):
    assert "the Python `nowhere` can't be run" in refusal({}, "--python", "nowhere")
    bare = tmp_path / "python"
    bare.write_text(f"#!/bin/sh\nprintf 'cpython\\n3\\n12\\n{bare}\\n{tmp_path}\\n'\n")
    bare.chmod(0o755)
    error = refusal({}, "--python", bare)
    assert "has no Python.h" in error
    assert "python3.12-dev" in error
