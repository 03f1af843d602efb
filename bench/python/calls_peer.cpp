// nanobind at its fastest. Parameters have no names, since names select a slower dispatcher, and
// the classes that are made in a loop are pooled.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <nanobind/trampoline.h>

#include "../calls/calls.hpp"

namespace nb = nanobind;
using namespace calls;

struct PyListener : Listener {
    NB_TRAMPOLINE(Listener);
    int notify(int code) override { NB_OVERRIDE_PURE(notify, code); }
};

NB_MODULE(peer, m) {
    m.def("add", &add);
    m.def("pick", nb::overload_cast<const std::string &>(&pick));
    m.def("pick", nb::overload_cast<double>(&pick));
    m.def("pick", nb::overload_cast<int, int>(&pick));
    nb::class_<Vec2>(m, "Vec2", nb::pooled())
        .def(nb::init<>())
        .def_rw("x", &Vec2::x)
        .def_rw("y", &Vec2::y);
    m.def("scale", &scale);
    nb::class_<Counter>(m, "Counter", nb::pooled())
        .def(nb::init<int>())
        .def("bump", &Counter::bump)
        .def("value", &Counter::value);
    m.def("greet", &greet);
    m.def("total", &total);
    nb::class_<Listener, PyListener>(m, "Listener")
        .def(nb::init<>())
        .def("notify", &Listener::notify);
    m.def("drive", &drive);
    m.def("fail", &fail);
}
