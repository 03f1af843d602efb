"""Compiles and runs Java and C# against what bindwright has built."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, locked, run

RUNNERS = ROOT / "tests/runners"


@dataclass(frozen=True)
class Java:
    """A JDK. `cargo xtask test` sets JAVA_HOME."""

    home: Path
    name = "java"
    # Two JVMs that start at once can race for this file, and one then prints a warning.
    quiet = "-XX:-UsePerfData"
    tests, program = "JavaTest.java", "Main.java"

    @classmethod
    def usual(cls):
        return cls(Path(os.environ["JAVA_HOME"]))

    @property
    def variables(self):
        return {"JAVA_HOME": self.home}

    def compile(self, sources, outs, folder):
        """Builds a program against some output folders, and gives the command that runs it."""
        jars = [jar for out in outs for jar in out.glob("java/*.jar") if "-" not in jar.name]
        path = os.pathsep.join(map(str, [folder, *jars]))
        lint = "-Xlint:all,-path,-try", "-Werror"
        run(self.home / "bin/javac", *lint, "-cp", path, "-d", folder, *sources, LC_ALL="C.UTF-8")
        flags = "--enable-native-access=ALL-UNNAMED", "-Dstdout.encoding=UTF-8"
        return [self.home / "bin/java", self.quiet, *flags, "-cp", path]

    def compile_program(self, source, outs, folder):
        return [*self.compile([source], outs, folder), "Main"]

    def compile_tests(self, sources, outs, folder):
        return [*self.compile([*sources, *RUNNERS.glob("*.java")], outs, folder), "tests.Runner"]


@dataclass(frozen=True)
class CSharp:
    """A .NET SDK. `cargo xtask test` sets DOTNET_ROOT."""

    root: Path
    name = "csharp"
    tests, program = "CSharpTest.cs", "Program.cs"

    @classmethod
    def usual(cls):
        return cls(Path(os.environ["DOTNET_ROOT"]))

    @property
    def variables(self):
        return {
            "DOTNET_ROOT": self.root,
            "DOTNET_CLI_TELEMETRY_OPTOUT": 1,
            "DOTNET_NOLOGO": 1,
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1,
            # No server may outlive a test.
            "MSBUILDDISABLENODEREUSE": 1,
            "UseSharedCompilation": "false",
        }

    def build(self, project, *options):
        command = self.root / "dotnet", "build", project, "-c", "Release", "-warnaserror"
        run(*command, *options, **self.variables)

    def compile(self, sources, outs, folder):
        """Builds a program against some output folders, and gives the command that runs it."""
        items = [f'<ItemGroup><Compile Include="{source}" /></ItemGroup>' for source in sources]
        items += [f'<Import Project="{path}" />' for out in outs for path in out.glob("*/*.props")]
        project = (RUNNERS / "Program.csproj.in").read_text().replace("@ITEMS@", "\n".join(items))
        (folder / "Program.csproj").write_text(project)
        self.build(folder / "Program.csproj", "-o", folder / "out")
        return [self.root / "dotnet", folder / "out/Program.dll"]

    def compile_program(self, source, outs, folder):
        return self.compile([source], outs, folder)

    def compile_tests(self, sources, outs, folder):
        return self.compile([*sources, *RUNNERS.glob("*.cs")], outs, folder)


class Suite:
    """The tests of some libraries in one host, compiled together once for a whole run."""

    def __init__(self, host, libraries, builds):
        outs = builds.of_all(libraries, host.name)
        folder = builds.folder / f"{host.name}.tests"
        record = folder / "command.txt"
        with locked(builds.folder / f"{host.name}.tests.lock"):
            if not record.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                sources = [library.folder / host.tests for library in libraries]
                record.write_text("\n".join(map(str, host.compile_tests(sources, outs, folder))))
        self.command = record.read_text().splitlines()

    def check(self, library):
        check_tests(self.command, library)


def check_tests(command, library, **variables):
    """Runs a library's tests, in a process of their own."""
    printed = run(*command, library.name, **variables)
    assert re.fullmatch(r"[1-9]\d* passed\n", printed)
