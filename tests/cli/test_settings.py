"""Flags, the keys of bindwright.toml, and what is worked out where neither says."""

import pytest

BY_MACRO = """\
#include <stddef.h>
#if SIDES == 3
static inline int triangle(void) { return 3; }
#elif SIDES == 4
static inline int square(void) { return 4; }
#endif
#ifdef ROUND
static inline int circle(void) { return 0; }
#endif
"""
BY_STANDARD = "#if __cplusplus > 201703\ninline int modern() { return 20; }\n#endif\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["-Iinclude", "-DSIDES=3", "-lm", "-L.", "-xc++", "-std=c++20"],
        ["-I", "include", "-D", "SIDES=3", "-l", "m", "-L", ".", "-x", "c++", "--std", "c++20"],
        ["-Iinclude", "-DSIDES=3", "-std=c++11", "--std=c++20"],
    ],
)
def test_flags_are_spelled_as_for_a_compiler(project, flags):
    project.write({"include/geo/geo.h": BY_MACRO + BY_STANDARD})
    assert project.bound(*flags, "geo/geo.h") == {"triangle", "modern"}


def test_a_header_that_needs_cpp20_gets_it(project):
    project.write({"geo.hpp": "#define SIDES 3\ntemplate <class T> concept Any = true;"})
    assert project.bound("geo.hpp") == {"SIDES"}


def test_every_key_of_the_file(project):
    project.write(
        {
            "lib/include/sides.h": "#define SIDES (BASE + 1)\n",
            "lib/shapes.h": "#include <sides.h>\nint SideCount(), Twice(int), Hidden(), Packed();",
            "lib/shapes.cpp": """#include "shapes.h"
                #include <zlib.h>
                int SideCount() { return SIDES + (__cplusplus > 201703); }
                int Packed() { return zlibVersion()[0]; }
                int Hidden() { return 0; }""",
            "lib/twice.cpp": "int Twice(int n) { return 2 * n; }",
            "lib/bindwright.toml": """
                name = "geo"
                inputs = ["shapes.h"]
                lang = ["python", "c"]
                out = "made"
                python = "python3"
                sources = ["shapes.cpp"]
                include = ["include"]
                define = ["BASE=2"]
                link = ["twice"]
                link_dirs = ["bin"]
                pkg_config = ["zlib"]
                only = ["Side*", "Twice", "Packed"]
                std = "c++20"
                language = "c++"
                names = "keep"
                [hints]
                Twice = { rename = "doubled" }""",
        }
    )
    project.shared_library("lib/bin/libtwice.so", "lib/twice.cpp")
    project.build("--config", "lib/bindwright.toml")
    calls = "geo.SideCount(), geo.doubled(4), chr(geo.Packed()), hasattr(geo, 'Hidden')"
    assert project.evaluate(calls, "lib/made/python") == "4 8 1 False"
    assert (project / "lib/made/c/lib/libgeo.so").exists()


def test_a_crate_takes_features_and_no_compiler_flags(project):
    project.write(
        {
            "geo/Cargo.toml": '[package]\nname = "geo"\nedition = "2021"\n[features]\nround = []',
            "geo/src/lib.rs": '#[cfg(feature = "round")]\npub fn circle() {}',
            "bindwright.toml": 'inputs = ["geo"]\nfeatures = ["round"]',
        }
    )
    assert "geo::circle" in project.bound()
    assert "-D (`define`) has no meaning for a crate" in project.error("report", "-DX")


def test_flags_replace_choices_and_add_to_the_compilers_lists(project):
    config = """inputs = ["geo.h"]\nname = "file"\nout = "file"\nlang = ["python"]
        only = ["triangle"]\ndefine = ["SIDES=3", "ROUND"]"""
    project.write({"geo.h": BY_MACRO, "bindwright.toml": config})
    flags = ["--name=flag", "--out=flag", "--lang=c", "-DSIDES=4", "--only=square", "--only=circle"]
    assert project.bindwright("generate", *flags).startswith("flag: 2 bound, 0 skipped")
    assert "c/include/flag.h" in project.files("flag")
    assert not (project / "flag/python").exists()
    assert not (project / "file").exists()


def test_the_file_in_this_folder_is_only_for_its_own_inputs(geo):
    geo.write({"other.h": "int area(int width, int height);"})
    assert geo.bound("geo.h") == {"area"}
    assert set(geo.skipped("other.h")) == {"area"}


def test_the_flags_of_the_headers_own_compiler_apply(project):
    project.write({"geo.hpp": BY_MACRO + BY_STANDARD})
    variables = {"CFLAGS": "-DROUND -std=c99", "CXXFLAGS": "-D SIDES=4 -std=c++20"}
    assert project.bound("geo.hpp", **variables) == {"square", "modern"}


@pytest.mark.parametrize(
    ("header", "source", "flags", "language"),
    [
        ("int area(int);", None, [], "c"),
        ("int area(int class);", None, [], "c"),
        ("int area(int);", None, ["-xc++"], "cpp"),
        ("int area(int);", "geo.cpp", ["--source=geo.cpp"], "cpp"),
        ("int area(int);", "geo.cpp", ["-l", "libgeo.so"], "cpp"),
        ("int area(int);", "geo.c", ["-l", "libgeo.so"], "c"),
        ("namespace geo { int area(int); }", None, [], "cpp"),
        ("#ifdef __cplusplus\nint more();\n#endif\nint area(int);", None, [], "cpp"),
    ],
)
def test_the_language_of_a_h(project, header, source, flags, language):
    project.write({"geo.h": header})
    if source:
        project.write({source: "int area(int side) { return side; }"})
        project.shared_library("libgeo.so", source)
    project.bindwright("generate", "geo.h", *flags)
    assert f"shim/geo_1.{language}" in project.files()


def test_several_headers_are_read_in_order_and_named_after_the_first(project):
    project.write(
        {
            "a/Geo-2.h": "typedef int length;",
            "b/more.h": "static inline length side(void) { return 2; }",
        }
    )
    assert project.bindwright("generate", "a/Geo-2.h", "b/more.h").startswith("Geo_2: 2 bound")


def test_only_keeps_what_its_names_need(project):
    header = "struct Size { int n; };\nstatic inline int area(struct Size s) { return s.n; }\n"
    project.write({"geo.h": header + BY_MACRO})
    assert set(project.skipped("geo.h", "-DROUND", "--only", "ar*")) == {"circle"}
