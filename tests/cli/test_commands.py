"""Each command, used as its help describes."""

import sys

import pytest

SHAPES = """\
struct Shape { virtual ~Shape() {} };
inline Shape *find(int id) { static Shape one; return id ? &one : nullptr; }
int sum(int count, ...);
"""


def test_build_ends_with_the_counts_and_how_to_use_the_result(geo):
    counts, python, c = geo.build("--lang", "c,python").splitlines()
    assert counts == "geo: 1 bound, 0 skipped, 0 guessed"
    assert python == "Python: with PYTHONPATH=bindings/python, import geo"
    assert geo.evaluate("geo.area(2, 3)") == "6"
    geo.write({"use/main.c": "#include <geo.h>\nint main(void) { return geo_area(2, 3) - 6; }"})
    geo.run("cc", "use/main.c", *c.split(" with ")[1].split())
    geo.run("./a.out")


def test_generate_compiles_no_product(geo):
    assert geo.bindwright("generate").endswith("bindings builds with CMake\n")
    assert {"CMakeLists.txt", "pyproject.toml", "python/geo/__init__.pyi"} <= set(geo.files())
    assert not [name for name in geo.files() if name.endswith(".so")]


@pytest.mark.parametrize("form", ["text", "json"])
def test_report_writes_nothing(project, snapshot, form):
    project.write({"shapes.hpp": SHAPES})
    snapshot(f"report_{form}", project.bindwright("report", "shapes.hpp", "--format", form))
    assert [path.name for path in project.folder.iterdir()] == ["shapes.hpp"]


def test_init_writes_a_file_that_builds_from_any_folder(project, snapshot):
    project.write({"include/geo.h": "int side(void);", "geo.c": "int side(void) { return SIDE; }"})
    (project / "py").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (project / "py").chmod(0o755)
    flags = ["--source", "geo.c", "-Iinclude", "-DSIDE=4", "-lm", "-xc", "--python=./py"]
    project.bindwright("init", "include/geo.h", *flags)
    snapshot("init", (project / "bindwright.toml").read_text())
    project.run("mkdir", "elsewhere")
    type(project)(project / "elsewhere").bindwright("build", "--config=../bindwright.toml")
    assert project.evaluate("geo.side()") == "4"


def test_init_writes_paths_from_the_file(geo):
    geo.run("mkdir", "bind")
    geo.bindwright("init", "geo.h", "--source=geo.c", "--config=bind/geo.toml")
    assert 'inputs = ["../geo.h"]' in (geo / "bind/geo.toml").read_text()
    assert geo.bound("--config=bind/geo.toml") == {"area"}


def test_init_overwrites_nothing(geo):
    before = (geo / "bindwright.toml").read_text()
    assert "can't create bindwright.toml: File exists" in geo.error("init", "geo.h")
    assert (geo / "bindwright.toml").read_text() == before


def test_init_writes_nothing_for_bad_input(project):
    assert "can't find the header 'nowhere.h'" in project.error("init", "nowhere.h")
    assert not list(project.folder.iterdir())


def test_doctor_lists_the_toolchain(project):
    lines = project.bindwright("doctor", "--python", sys.executable).splitlines()
    found = {line[9:22].strip() for line in lines if line.startswith("ok")}
    assert found >= {"libclang", "C compiler", "C++ compiler", "CMake", "Ninja", "Python"}
    assert found >= {"JDK", ".NET SDK"}


def test_doctor_names_all_that_is_missing(project):
    errors = project.error("doctor", PATH="")
    for package in "g++", "cmake", "ninja-build", "python3-dev":
        assert f"apt-get install {package}`" in errors
