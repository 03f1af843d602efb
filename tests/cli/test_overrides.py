"""Overrides and callbacks whose signatures, classes or libraries are out of the ordinary."""

import textwrap

import pytest

HEADER = """
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct Point { int x; };

struct Odd {
    virtual ~Odd() = default;
    virtual int lvalue() & { return 0; }
    virtual int lvalue() && { return 0; }
    virtual int shaky() volatile { return 0; }
    virtual int twin() { return 0; }
    virtual int twin() const { return 0; }
    virtual int sure() noexcept(sizeof(int) > 1) { return 0; }
    virtual const std::string constant() const { return ""; }
    virtual const std::string &reference() const { static std::string s; return s; }
    virtual std::string_view view() const { return ""; }
    virtual const Point &point() const { static Point p; return p; }
    virtual void arrays(int out[2], const double (&in)[2]) { out[0] = int(in[0]); }
    virtual int relay(std::function<int(int)> f, int (*g)(int)) { return f(1) + g(1); }
    virtual int padded(int a = 3, int b = 4) { return a + b; }
    virtual Odd *clone() const { return new Odd; }
    virtual std::vector<int> unbound() { return {}; }
};
inline int qualified(Odd &o) {
    return o.lvalue() + o.shaky() + o.twin() + static_cast<const Odd &>(o).twin() + o.sure();
}
inline std::string texts(Odd &o) { return o.constant() + o.reference() + std::string(o.view()); }
inline int point_of(Odd &o) { return o.point().x; }
inline int arrays_of(Odd &o) { int out[] = {1, 2}; o.arrays(out, {3, 4}); return out[0] + out[1]; }
inline int relayed(Odd &o) { return o.relay([](int x) { return 2 * x; }, [](int x) { return -x; }); }
inline int padding(Odd &o) { return o.padded(); }
inline int of_clone(Odd &o) { return std::unique_ptr<Odd>(o.clone())->twin(); }

struct Counted { virtual int id() = 0; void drop() { delete this; } protected: virtual ~Counted() {} };
struct Picky { explicit Picky(int) { throw std::range_error("no"); } virtual ~Picky() {} };
struct Shared { Shared(int size = 0) : size(size) {} virtual ~Shared() {} int size; };
struct Sized : virtual Shared { Sized() : Shared(9) {} };
struct Left { virtual ~Left() {} virtual int side() { return 1; } };
struct Right { virtual ~Right() {} virtual int side() { return 2; } };
struct Both : Left, Right {};

// No other class may lose its overrides for this.
int undefined();
struct Unlinked { virtual ~Unlinked() {} virtual int get() { return undefined(); } };

struct Hooks { int (*pointer)(int); std::function<int()> function; std::shared_ptr<Odd> odd; };
inline int run(const Hooks &h) { return h.pointer(1) + h.function() + h.odd->twin(); }
inline bool swallows(std::function<void()> f) {
    try { return f(), false; } catch (const std::exception &) { return true; }
}
inline void in_destructor(std::function<void()> f) {
    struct Last { std::function<void()> f; ~Last() { f(); } } last{f};
}
inline int hidden_noexcept(std::function<int()> f) { return [&]() noexcept { return f(); }(); }
"""

PRELUDE = """
import gc
from geo import *
def own(base, **methods): return type("Own", (base,), methods)
def fail(*args): raise KeyError("failed")
def raised(call, *args):
    try: call(*args)
    except Exception as error: return error
"""


@pytest.fixture(
    scope="module", params=[("gcc", "g++"), ("clang-19", "clang++-19")], ids=["gcc", "clang"]
)
def odd(request, new_project):
    project = new_project()
    project.write({"geo.hpp": HEADER, "bindwright.toml": 'inputs = ["geo.hpp"]\n'})
    c, cpp = request.param
    project.build(CC=c, CXX=cpp, CXXFLAGS="-Wall -Wextra -Werror")
    return project


def printed(project, program):
    return project.python(PRELUDE + textwrap.dedent(program))


@pytest.mark.parametrize(
    ("use", "methods", "expected"),
    [
        ("qualified", "lvalue=lambda _: 1, shaky=lambda _: 10, twin=lambda _: 100", "211"),
        ("qualified", "sure=lambda _: 5", "5"),
        ("texts", "constant=lambda _: 'a', reference=lambda _: 'b', view=lambda _: 'c'", "abc"),
        ("point_of", "point=lambda _: Point(3)", "3"),
        ("arrays_of", "arrays=lambda _, out, given: out.__setitem__(0, int(sum(given)))", "9"),
        ("relayed", "relay=lambda self, f, g: f(10) + g(3) + Odd.relay(self, f, g)", "18"),
        ("padding", "padded=lambda self, a, b: a * b + Odd.padded(self)", "19"),
        ("of_clone", "clone=lambda self: type(self)(), twin=lambda _: 6", "6"),
    ],
)
def test_any_signature_is_overridden(odd, use, methods, expected):
    assert printed(odd, f"print({use}(own(Odd, {methods})()))") == expected


@pytest.mark.parametrize(
    ("subclass", "why"),
    [
        ("Odd, unbound=fail", "is a `std::vector`, which has no mapping"),
        ("Both, side=fail", "two bases each have their own"),
    ],
)
def test_an_override_that_would_not_be_called_is_refused(odd, subclass, why):
    assert printed(odd, f"print(raised(own({subclass})))").endswith(why)


def test_a_virtual_base_is_constructed_as_cpp_would_and_the_report_says_so(odd):
    assert printed(odd, "print(Sized().size, own(Sized)().size)") == "9 0"
    guesses = {row["name"]: row["reason"] for row in odd.report()["guesses"]}
    assert guesses["Sized"] == "a host's subclass default-constructs the virtual base `Shared`"


def test_an_object_may_delete_itself_or_fail_to_be_made(odd):
    program = """
        counted = own(Counted, id=fail)()
        counted.drop()
        print(raised(counted.drop), raised(own(Picky), 1))
    """
    assert printed(odd, program).endswith("was destroyed by the library no")


def test_fields_keep_callables_and_subclasses(odd):
    program = """
        hooks = Hooks(lambda x: x, lambda: 20, own(Odd, twin=lambda _: 300)())
        gc.collect()
        print(run(hooks), hooks.function())
    """
    assert printed(odd, program) == "321 20"


def test_an_exception_goes_only_as_far_as_cpp_lets_it(odd):
    program = "print(swallows(fail), raised(in_destructor, fail), raised(hidden_noexcept, fail))"
    assert printed(odd, program) == "True 'failed' 'failed'"


def test_nothing_unwinds_through_a_library_without_exceptions(project):
    project.write(
        {
            "geo.hpp": "struct Task { virtual ~Task(); virtual int run() = 0; };\n"
            "int guarded(Task &task);\nextern int cleaned;\n",
            "geo.cpp": '#include "geo.hpp"\nint cleaned;\nTask::~Task() {}\n'
            "int guarded(Task &t) { struct G { ~G() { ++cleaned; } } g; return t.run(); }\n",
        }
    )
    project.shared_library("lib/libtasks.so", "geo.cpp", "-fno-exceptions", "-lstdc++")
    project.build("geo.hpp", "-Llib", "-ltasks")
    program = "import geo; print(raised(guarded, own(Task, run=fail)()), geo.cleaned)"
    assert printed(project, program) == "'failed' 1"


def test_c_has_callbacks_of_each_shape(project):
    header = """
        typedef struct { int x, y; } Point;
        typedef int (*Unary)(int);
        static inline int negate(int x) { return -x; }
        static inline Unary negation(void) { return negate; }
        static inline int moved(Point (*f)(Point)) { Point p = {1, 2}; return f(p).y; }
        static inline int relay(int (*f)(Unary g)) { return f(negate); }
        static inline int initial(const char *(*name)(void *context), void *context) {
            return name(context)[0];
        }
    """
    project.write({"geo.h": header})
    project.build("geo.h", CFLAGS="-Wall -Wextra -Werror")
    program = """
        print(negation()(1), moved(lambda p: Point(p.y, p.x)), relay(lambda g: g(5)))
        print(initial(lambda: "a"), raised(moved, fail), raised(initial, fail))
    """
    assert printed(project, program) == "-1 1 -5\n97 'failed' 'failed'"
