"""Runs each library's tests and programs in Java and in C#."""

import pytest
from harness import GROUPS, inputs_with, run
from managed import CSharp, Java, Suite


def cases(kind):
    """Each host with each library that has a file of this kind for it."""
    return [
        pytest.param(host, library, id=f"{host.name}-{library.name}")
        for host in (Java, CSharp)
        for library in inputs_with(getattr(host, kind), *GROUPS)
    ]


@pytest.mark.parametrize(("host", "library"), cases("tests"))
def test_features(host, library, builds):
    Suite(host.usual(), inputs_with(host.tests, *GROUPS), builds).check(library)


@pytest.mark.parametrize(("host", "library"), cases("program"))
def test_program(host, library, builds, tmp_path):
    outs = [builds.of(library, host.name)]
    command = host.usual().compile_program(library.folder / host.program, outs, tmp_path)
    assert run(*command) == (library.folder / "expected.txt").read_text()


@pytest.mark.parametrize("host", [Java, CSharp])
def test_whatever_python_has_the_others_have(host):
    for own, pythons in (host.tests, "test_python.py"), (host.program, "main.py"):
        assert set(inputs_with(pythons, *GROUPS)) <= set(inputs_with(own, *GROUPS))
