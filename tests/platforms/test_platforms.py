"""Runs the feature tests again in other runtimes, with other compilers and with checkers."""

import os
import sys
import sysconfig
from pathlib import Path

import pytest
from harness import ROOT, Input, inputs_with, libclang, run
from managed import CSharp, Java, check_tests

SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -DBW_MOST_SPARES=0"
FEATURES = [
    library.folder / "test_python.py"
    for library in inputs_with("test_python.py", "tests/features")
    if not library.is_crate or library.name == "rust_enums"
]


@pytest.fixture
def interpreters():
    """The oldest that is supported, and a new one. `cargo xtask test` provides both."""
    return os.environ["BINDWRIGHT_TEST_PYTHONS"].split(os.pathsep)


def sanitizer_libraries():
    """The C++ library must be loaded at the start for its exceptions to be intercepted."""
    paths = [run("gcc", f"-print-file-name={name}") for name in ("libasan.so", "libstdc++.so")]
    return " ".join(path.strip() for path in paths)


def check_managed(host, names, scratch, tools, **variables):
    """Builds some features with these tools, and runs their tests with these variables."""
    libraries = [Input(ROOT / "tests/features" / name) for name in names.split()]
    outs = [scratch / library.name for library in libraries]
    for library, out in zip(libraries, outs, strict=True):
        library.bind("build", scratch, "--out", out, "--lang", host.name, **tools, **host.variables)
    (scratch / "tests").mkdir()
    sources = [library.folder / host.tests for library in libraries]
    command = host.compile_tests(sources, outs, scratch / "tests")
    for library in libraries:
        check_tests(command, library, **variables)


def run_pytest(python, paths, scratch, **variables):
    # pytest is pure Python, so every interpreter can use this one's.
    variables |= {"PYTHONPATH": sysconfig.get_path("purelib"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1}
    options = ["-q", "--capture=sys", "-p", "no:cacheprovider", f"--basetemp={scratch}/run"]
    command = ["env", "-u", "PYTEST_XDIST_WORKER", *python, "-m", "pytest", *options, *paths]
    assert " passed" in run(*command, cwd=ROOT, **variables)


def test_the_oldest_python_with_llvm_19_and_clang(interpreters, tmp_path):
    # One feature is about what clang sees and the other compiler doesn't.
    paths = [path for path in FEATURES if path.parent.name != "skipped"]
    tools = {"LIBCLANG_PATH": libclang(19), "CC": "clang-19", "CXX": "clang++-19"}
    run_pytest([interpreters[0]], paths, tmp_path, **tools)


def test_a_new_python_under_sanitizers(interpreters, tmp_path):
    run_pytest(
        [interpreters[1]],
        FEATURES,
        tmp_path,
        CFLAGS=SANITIZERS,
        CXXFLAGS=SANITIZERS,
        LD_PRELOAD=sanitizer_libraries(),
        ASAN_OPTIONS="detect_leaks=0",
        PYTHONMALLOC="malloc",
    )


def test_real_libraries_under_valgrind(builds, tmp_path):
    """Debian's libraries are not instrumented, so only valgrind sees their own reads."""
    valgrind = ["valgrind", "-q", "--error-exitcode=9", "--undef-value-errors=no"]
    variables = {"BINDWRIGHT_TEST_BUILDS": builds.folder, "PYTHONMALLOC": "malloc"}
    run_pytest([*valgrind, sys.executable], ["tests/libraries"], tmp_path, **variables)


@pytest.mark.parametrize(
    ("host", "variable"),
    [(Java, "BINDWRIGHT_TEST_OLDEST_JDK"), (CSharp, "BINDWRIGHT_TEST_OLDEST_DOTNET")],
)
def test_the_oldest_managed_toolchains_with_clang(host, variable, tmp_path):
    tools = {"CC": "clang-19", "CXX": "clang++-19"}
    check_managed(
        host(Path(os.environ[variable])),
        "clashes collecting values rust_enums overriding threads",
        tmp_path,
        tools,
    )


def test_the_managed_glue_under_sanitizers(tmp_path):
    check_managed(
        Java.usual(),
        "arrays buffers c_handles cells displacing errors lifetimes values "
        "bases callbacks families overriding sharing threads",
        tmp_path,
        {"CFLAGS": SANITIZERS, "CXXFLAGS": SANITIZERS},
        LD_PRELOAD=sanitizer_libraries(),
        # The JVM takes a fault for a null pointer.
        ASAN_OPTIONS="detect_leaks=0:handle_segv=0",
    )


def test_subclasses_and_callbacks_in_csharp_under_sanitizers(tmp_path):
    check_managed(
        CSharp.usual(),
        "bases callbacks overriding sharing",
        tmp_path,
        {"CFLAGS": SANITIZERS, "CXXFLAGS": SANITIZERS},
        LD_PRELOAD=sanitizer_libraries(),
        ASAN_OPTIONS="detect_leaks=0:handle_segv=0:use_sigaltstack=0",
    )
