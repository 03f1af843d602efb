"""What must hold for every library that the tests bind."""

import json
import sys

import pytest
from harness import GROUPS, WARNINGS, check_snapshot, inputs_with, libclang, run


def summary(report):
    """What the report has beside the bound names, which each host's tests use."""
    rows = [(title, row) for title in ("skipped", "guesses") for row in report[title]]
    return "".join(
        f"{title}: {row['kind']} {row['name']}{row.get('signature', '')}\n    {row['reason']}\n"
        + (f"    {row['hint']}\n" if "hint" in row else "")
        for title, row in rows
    )


@pytest.mark.parametrize("library", inputs_with("report.txt", *GROUPS))
def test_the_report_is_the_same_with_each_llvm(library, tmp_path):
    reports = [
        library.bind("report", tmp_path, "--format=json", LIBCLANG_PATH=libclang(major))
        for major in ([22] if library.is_crate else [19, 22])
    ]
    check_snapshot(library.folder / "report.txt", summary(json.loads(reports[-1])))
    assert json.loads(reports[0]) == json.loads(reports[-1])


def test_python_stubs_are_strict_and_true(builds, tmp_path):
    libraries = inputs_with("*.py", *GROUPS)
    packages = tmp_path / "packages"
    packages.mkdir()
    for library in libraries:
        (packages / library.name).symlink_to(builds.of(library, "python") / "python" / library.name)
    names = [library.name for library in libraries]
    programs = [path for library in libraries for path in library.folder.glob("main.py")]
    for index, program in enumerate(programs):
        (packages / f"program_{index}.py").symlink_to(program)
    run(sys.executable, "-m", "mypy", "--strict", ".", cwd=packages)
    run(sys.executable, "-m", "mypy.stubtest", "--concise", *names, cwd=packages)


@pytest.mark.parametrize("library", inputs_with("main.c", *GROUPS))
def test_c(library, builds, tmp_path):
    host = builds.of(library, "c") / "c"
    flags = [*WARNINGS.split(), "-pedantic", f"-I{host}/include", library.folder / "main.c"]
    run(
        "clang++-19",
        "-xc++",
        "-fsyntax-only",
        *flags[:-1],
        "-include",
        f"{library.name}.h",
        "/dev/null",
    )
    link = [f"-L{host}/lib", f"-l{library.name}", f"-Wl,-rpath,{host}/lib"]
    run("gcc", "-std=c99", "-fsanitize=address", *flags, *link, "-o", tmp_path / "main")
    run(tmp_path / "main")


@pytest.mark.parametrize("library", inputs_with("main.py", *GROUPS))
def test_python_program(library, builds):
    packages = builds.of(library, "python") / "python"
    printed = run(sys.executable, library.folder / "main.py", PYTHONPATH=packages, PYTHONUTF8=1)
    assert printed == (library.folder / "expected.txt").read_text()
