"""How libraries are found, and which symbols a module shares."""

import shutil

import pytest

AREA = {
    "geo.h": "int area(int side);",
    "area.c": "int multiply(int, int);\nint area(int side) { return multiply(side, side); }",
    "multiply.c": "int multiply(int a, int b) { return a * b; }",
}
COUNTER = """\
inline int &counter() { static int count; return count; }
inline int total = 0;
inline int tick() { return ++counter() + 10 * ++total; }
template <class T> struct Own { static inline int uses; T get() { return ++uses; } };
inline int own() { return Own<int>().get(); }
int library_tick();
"""


def exports(project, name):
    (binary,) = (project / "bindings/python" / name).glob("*.so")
    return set(project.run("nm", "-DC", "--defined-only", "--format=just-symbols", binary).split())


def test_shared_libraries_are_found_with_no_path_and_no_cache(project):
    project.write(AREA)
    project.shared_library("lib/libmultiply.so", "multiply.c")
    project.shared_library("lib/libarea.so", "area.c", "-Llib", "-lmultiply")
    project.build("geo.h", "-Llib", "-larea")
    shutil.rmtree(project / "bindings/.bindwright")
    assert project.evaluate("geo.area(3)") == "9"


def test_libraries_by_path(project):
    project.write(AREA)
    project.archive("libarea.a", "area.c")
    project.shared_library("libmultiply.so.1", "multiply.c", "-Wl,-soname,libmultiply.so.1")
    project.build("geo.h", "-l", "libarea.a", "-l", "libmultiply.so.1")
    assert project.evaluate("geo.area(3)") == "9"
    assert exports(project, "geo") == {"PyInit__native"}


def test_pkg_config(project):
    prefix = project / "prefix"
    package = f"""Name: geo\nDescription: d\nVersion: 1
Cflags: -I{prefix}/include -DGEO\nLibs: -L{prefix} -larea\n"""
    header = f"#ifdef GEO\n{AREA['geo.h']}\n#endif"
    project.write(AREA | {"prefix/geo.pc": package, "prefix/include/geo/geo.h": header})
    project.shared_library("prefix/libarea.so", "area.c", "multiply.c")
    project.build("geo/geo.h", "--pkg-config", "geo", PKG_CONFIG_PATH=prefix)
    assert project.evaluate("geo.area(3)") == "9"


def test_the_statics_of_a_shared_library_are_shared_and_nothing_else(project):
    source = '#include "geo.hpp"\nint library_tick() { return tick(); }'
    project.write({"geo.hpp": COUNTER, "geo.cpp": source, "more.cpp": "int more;"})
    project.shared_library("libcounter.so", "geo.cpp", "-std=c++17")
    project.build("geo.hpp", "-L.", "-lcounter", "--source=more.cpp")
    assert project.evaluate("geo.tick(), geo.library_tick(), geo.tick()") == "11 22 33"
    assert exports(project, "geo") == {"PyInit__native", "counter()::count", "total"}


def test_modules_with_the_same_names_live_together(project):
    for number, name in enumerate(["one", "two"], 1):
        header = f"struct Shape {{ virtual int sides() {{ return {number}; }} }};\n{COUNTER}"
        source = f"int library_tick() {{ return {number}; }}"
        project.write({f"{name}.hpp": header, f"{name}.cpp": source})
        project.archive(f"lib{name}.a", f"{name}.cpp")
        project.build(f"{name}.hpp", "-L.", f"-l{name}", "-lm")
    code = """import os, sys
sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)
import one, two
for m in one, two: print(m.Shape().sides(), m.library_tick(), m.tick())"""
    assert project.python(code) == "1 1 11\n2 2 11"


@pytest.mark.parametrize("flags", [["--source=geo.c"], ["-l", "libgeo.a"]])
def test_a_name_that_libc_has_is_the_librarys_own(project, flags):
    source = "int step(int n) { return n + 1; }\nint error(void) { return step(1); }"
    project.write({"geo.h": "int step(int n), error(void);", "geo.c": source})
    project.archive("libgeo.a", "geo.c")
    project.build("geo.h", *flags)
    assert project.evaluate("geo.step(4), geo.error()") == "5 2"
