"""Runs the examples in the manual.

A page's blocks run in order, in one empty folder. The info string says what a block is:

    LANG file=NAME   a file to write
    sh               commands, with `bindwright`, `python3`, `java` and `dotnet` on the PATH
    python           a program that can import what was built in `bindings`
    text output      what the block before it prints

Any other block is only shown.
"""

import os
import re
import sys
from pathlib import Path

import pytest
from harness import BINDWRIGHT, ROOT, run
from managed import CSharp, Java

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def runs_something(page):
    return any(info == "sh" for info, _ in BLOCK.findall(page.read_text()))


@pytest.mark.parametrize("page", [*filter(runs_something, PAGES)], ids=lambda page: page.name)
def test_examples(page, tmp_path):
    java, csharp = Java.usual(), CSharp.usual()
    folders = BINDWRIGHT.parent, Path(sys.executable).parent, java.home / "bin", csharp.root
    path = os.pathsep.join(map(str, [*folders, os.environ["PATH"]]))
    variables = {"PATH": path, "PYTHONUTF8": 1, "JDK_JAVA_OPTIONS": Java.quiet} | csharp.variables
    printed = None
    for info, text in BLOCK.findall(page.read_text()):
        if name := info.partition(" file=")[2]:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        elif info == "sh":
            printed = run("bash", "-ec", text, cwd=tmp_path, **variables)
        elif info == "python":
            path = {"PYTHONPATH": "bindings/python"}
            printed = run(sys.executable, "-c", text, cwd=tmp_path, **variables, **path)
        elif info == "text output":
            assert printed == text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
