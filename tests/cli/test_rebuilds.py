"""A rebuild compiles nothing if nothing changed, and is never stale if something did."""

import os

import pytest

HEADER = """\
#include "scale.hpp"
inline int scaled(int n) { return n * scale(); }
int area(int), volume(int);
inline int sized() { return size(); }
int refused() __attribute__((error("for a round of its own")));
"""
SCALE = "inline int scale() {{ return {}; }}\nint gone();\ninline int size() {{ return {}; }}\n"
AREA = "int area(int n) { return n * n; }\n"
VOLUME = "int volume(int n) { return n * n * n; }\n"


@pytest.fixture
def built(project):
    """A project whose check takes several rounds."""
    project.write(
        {
            "geo.hpp": HEADER,
            "scale.hpp": SCALE.format(2, "gone()"),
            "area.cpp": AREA,
            "more.cpp": "",
            "bindwright.toml": """inputs = ["geo.hpp"]\nsources = ["more.cpp"]
                link = ["area"]\nlink_dirs = ["lib"]""",
            "launch": '#!/bin/sh\necho "$@" >> "$0.log"\nexec "$@"\n',
        }
    )
    (project / "launch").chmod(0o755)
    project.archive("lib/libarea.a", "area.cpp")
    return project


def backdate(path):
    """As a package manager or `cp -p` leaves a file."""
    os.utime(path, (1e9, 1e9))


def test_nothing_is_compiled_again(built):
    launchers = {f"CMAKE_{name}_COMPILER_LAUNCHER": built / "launch" for name in ("C", "CXX")}
    first = built.build(**launchers)
    assert (built / "launch.log").read_text().count("shim/geo_1.cpp\n") == 3
    (built / "launch.log").unlink()
    assert built.build(**launchers) == first
    built.bindwright("generate", **launchers)
    assert "volume" in built.skipped(**launchers)
    assert built.build(**launchers) == first
    assert not (built / "launch.log").exists()


def test_changes_to_what_the_compiler_reads_are_seen(built):
    built.build()
    built.write({"scale.hpp": SCALE.format(3, 5)})
    backdate(built / "scale.hpp")
    built.build()
    assert built.evaluate("geo.scaled(1), geo.sized()") == "3 5"
    built.write({"more.cpp": VOLUME})
    backdate(built / "more.cpp")
    assert "volume" in built.bound()
    built.build()
    assert built.evaluate("geo.volume(2)") == "8"


def test_changes_to_a_library_are_seen(built):
    built.build()
    built.write({"area.cpp": "int area(int n) { return -n; }"})
    built.archive("lib/libarea.a", "area.cpp")
    backdate(built / "lib/libarea.a")
    built.build()
    assert built.evaluate("geo.area(2)") == "-2"
    built.write({"area.cpp": AREA + VOLUME})
    built.shared_library("lib/libarea.so", "area.cpp")
    built.build()
    assert built.evaluate("geo.area(2), geo.volume(2)") == "4 8"


def test_changes_to_flags_and_hints_are_seen(built):
    built.write({"more.cpp": f"#ifdef SOLID\n{VOLUME}#endif"})
    built.bindwright("generate")
    assert "volume" in built.skipped()
    assert "volume" in built.bound("-DSOLID")
    assert "volume" in built.bound(CXXFLAGS="-DSOLID")
    with open(built / "bindwright.toml", "a") as config:
        config.write("\n[hints]\nscaled = { skip = true }")
    assert set(built.skipped()) >= {"scaled", "sized", "volume"}
