"""What doesn't compile or link is skipped alone, with any toolchain."""

import pytest

HEADER = """\
int gone();
inline int fine() { return 1; }
inline int via_inline() { return gone(); }
inline int via_two() { return via_inline() + 1; }
inline int defaulted(int n = gone()) { return n; }

struct Virtual { Virtual() {} virtual int missing(); int plain() { return 2; } };

// What libclang can see to be broken never gets as far as the compiler.
template <class T> void broken() {
#ifdef COMPILING
    T::nothing();
#endif
}
template <class T> struct Box { Box() {} Box(const Box &) { broken<T>(); } };
class Holder { Box<int> box; };
inline int first(Holder) { return 1; }
inline int second(Holder) { return 2; }

template <class T> struct Counted { static int count; Counted() { count++; } };
template <class T> int Counted<T>::count = gone();
class AtLoad { Counted<int> counted; };
"""
CLANG = {"CC": "clang-19", "CXX": "clang++-19"}


def flags(text):
    return {"CFLAGS": text, "CXXFLAGS": f"-Wp,-DCOMPILING {text}"}


TOOLCHAINS = {
    "default": {},
    "clang": CLANG,
    "lto": flags("-flto"),
    "clang_lto": CLANG | flags("-flto"),
    "debug": flags("-O0 -g -fdiagnostics-color=always") | {"CLICOLOR_FORCE": "1"},
    "gold": {"LDFLAGS": "-fuse-ld=gold", "CXX": "env c++"},
    "sanitizer": flags("-fsanitize=address"),
}


@pytest.mark.parametrize("toolchain", TOOLCHAINS)
def test_only_the_culprits_are_skipped(project, toolchain):
    project.write({"geo.hpp": HEADER})
    variables = flags("") | TOOLCHAINS[toolchain]
    project.build("geo.hpp", "--lang=c", **variables)
    report = project.report("geo.hpp", **variables)
    refused = {row["name"] for row in report["skipped"] if row["reason"].startswith("it doesn't")}
    assert refused == {
        "gone",
        "via_inline",
        "via_two",
        "Virtual::Virtual",
        "first",
        "second",
    }
    without_default = {row["name"] for row in report["guesses"] if "must be given" in row["reason"]}
    assert without_default == {"defaulted"}
    assert {"fine", "Virtual::plain"} <= {row["name"] for row in report["bound"]}


def test_an_error_that_names_no_line_of_the_shim_is_bisected(project):
    header = """\
        int refused() __attribute__((error("not for use")));
        inline int before() { return 1; }
        inline __attribute__((noinline)) int culprit() { return refused(); }
        inline int after() { return 2; }"""
    project.write({"geo.hpp": header})
    skipped = project.skipped("geo.hpp")
    assert set(skipped) == {"refused", "culprit"}
    assert "not for use" in skipped["culprit"]


def test_an_initialiser_that_always_runs_can_not_be_left_out(project):
    project.write({"geo.hpp": "int gone();\ninline int start = gone();"})
    assert "a header's own code needs `gone()`" in project.error("report", "geo.hpp")
