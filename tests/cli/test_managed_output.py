"""The jar and the assembly as things to ship, build again and load."""

import os
import shutil
import zipfile

import pytest
from harness import attempt
from managed import CSharp, Java

HOSTS = pytest.mark.parametrize("host", [Java, CSharp], ids=lambda host: host.name)
BOTH = "--lang=java,csharp"


def program(project, host, java, csharp, outs=("bindings",)):
    """The command that runs some statements in a host."""
    main = f"class Main {{ public static void main(String[] arguments) {{ {java} }} }}"
    project.write({f"{host.name}/{host.program}": main if host is Java else csharp})
    folder = project / host.name
    return host.usual().compile_program(
        folder / host.program, [project / out for out in outs], folder
    )


def area(project, host):
    java, csharp = (
        "System.out.print(geo.Functions.area(2, 3));",
        "Console.Write(Geo.Functions.Area(2, 3));",
    )
    return program(project, host, java, csharp)


def test_build_says_how_to_use_each(geo):
    assert geo.build(BOTH).splitlines()[1:] == [
        "Java: import geo.*, and run with --enable-native-access=ALL-UNNAMED -cp bindings/java/geo.jar",
        'C#: using Geo, with <Import Project="bindings/csharp/Geo.props" />',
    ]
    before = geo.files(times=True)
    geo.build(BOTH)
    assert geo.files(times=True) == before


def test_the_same_input_gives_the_same_bytes(geo):
    geo.build(BOTH)
    geo.build(BOTH, "--out=again")
    assert geo.files() == geo.files("again")


def test_a_jdk_that_is_too_old_is_passed_over(geo):
    geo.write({"old/release": 'JAVA_VERSION="17.0.1"\n', "old/bin/javac": ""})
    path = f"{Java.usual().home}/bin{os.pathsep}{os.environ['PATH']}"
    geo.build("--lang=java", JAVA_HOME=geo / "old", PATH=path)
    assert geo.run(*area(geo, Java)) == "6"


def test_the_jar_is_a_module_that_needs_no_other_file(geo):
    geo.build("--lang=java")
    shutil.move(geo / "bindings/java/geo.jar", geo / "renamed.jar")
    shutil.rmtree(geo / "bindings")
    main = "public class Main { public static void main(String[] a) { System.out.print(geo.Functions.area(2, 3)); } }"
    geo.write(
        {
            "app/module-info.java": "module app { requires geo; }",
            "app/Main.java": f"package app; {main}",
        }
    )
    tools, temporary = Java.usual().home / "bin", geo / "temporary"
    temporary.mkdir()
    geo.run(
        tools / "javac",
        "-Xlint:all",
        "-Werror",
        "-p",
        "renamed.jar",
        "-d",
        "classes",
        *geo.folder.glob("app/*"),
    )
    flags = (
        "--enable-native-access=geo",
        f"-Djava.io.tmpdir={temporary}",
        "-p",
        "renamed.jar:classes",
    )
    result = attempt(tools / "java", Java.quiet, *flags, "-m", "app/app.Main", cwd=geo.folder)
    assert (result.stdout, result.stderr, list(temporary.iterdir())) == ("6", "", [])


def test_the_tree_builds_with_each_ecosystems_own_tools(project):
    header = "/** Ends *\\/ with <b> & @tag \\u0022. */ static inline int area(int a, int b) { return a * b; }"
    project.write({"geo.h": header})
    project.bindwright("generate", "geo.h", BOTH)
    project.run("cmake", "-S", "bindings", "-B", "bindings/build")
    project.run("cmake", "--build", "bindings/build", "-j2", "--target", "all", "javadoc")
    page = (project / "bindings/build/javadoc/geo/geo/Functions.html").read_text()
    assert "with &lt;b&gt; &amp; &#64;tag &#92;u0022." in page
    assert (
        "geo/bindwright/libgeo_bindings.so"
        in zipfile.ZipFile(project / "bindings/build/java/geo.jar").namelist()
    )

    more = "namespace Geo;\npartial class Functions {\n/// <summary>Mine.</summary>\npublic static int Square(int side) => Area(side, side); }"
    reference = '<ItemGroup><ProjectReference Include="Geo/Geo.csproj" /></ItemGroup>'
    project.write({"bindings/csharp/Geo/Square.cs": more})
    project.write(
        {
            "bindings/csharp/Geo.props": f"<Project>{reference}</Project>".replace(
                "Geo/", "$(MSBuildThisFileDirectory)Geo/"
            )
        }
    )
    shutil.copy(project / "bindings/build/managed/libgeo_bindings.so", project / "bindings/csharp")
    assert (
        project.run(*program(project, CSharp, "", "Console.Write(Geo.Functions.Square(3));")) == "9"
    )


@HOSTS
def test_two_libraries_in_one_process(project, host):
    """They have the same symbols and classes, and a count each."""
    header = """
        int next();
        struct Box { Box() { next(); } ~Box() { next(); } int count() const { return next(); } };
    """
    for name, step in ("ones", 1), ("tens", 10):
        source = f"int next() {{ static int count; return count += {step}; }}"
        project.write({f"{name}.hpp": header, f"{name}.cpp": source})
        project.build(f"{name}.hpp", f"--source={name}.cpp", f"--lang={host.name}")
    java = """try (var a = new ones.Box(); var b = new tens.Box()) { System.out.print(a.count() + b.count()); }
        System.out.print(" " + (ones.Functions.next() + tens.Functions.next()));"""
    csharp = """using (Ones.Box a = new()) using (Tens.Box b = new()) Console.Write(a.Count() + b.Count());
        Console.Write($" {Ones.Functions.Next() + Tens.Functions.Next()}");"""
    assert project.run(*program(project, host, java, csharp)) == "22 44"


def test_a_native_library_from_another_build_is_refused(geo):
    geo.build(BOTH)
    commands = [area(geo, host) for host in (Java, CSharp)]
    geo.write({"other/geo.h": "int area(int width, int height); enum unit { METERS };"})
    geo.build("other/geo.h", "--lang=csharp", "--out=other/bindings")
    # The first folder of the class path comes before the jar.
    for folder in "java/geo/bindwright", "csharp/out":
        (geo / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(geo / "other/bindings/csharp/libgeo_bindings.so", geo / folder)
    for command in commands:
        assert "is from another build" in attempt(*command).stderr


@HOSTS
def test_names_as_the_source_has_them(project, host):
    header = "struct dot { int x_pos; int get_x_pos() const { return -x_pos; } }; inline int is_base(int base) { return base; }"
    project.write({"geo.hpp": header, "bindwright.toml": 'inputs = ["geo.hpp"]\nnames = "keep"\n'})
    project.build(f"--lang={host.name}")
    java = "var d = new geo.dot(2); System.out.print(geo.Functions.is_base(d.get_x_pos() * d.get_x_pos_()));"
    csharp = (
        "var d = new Geo.dot(2); Console.Write(Geo.Functions.is_base(d.get_x_pos() * d.x_pos_));"
    )
    assert project.run(*program(project, host, java, csharp)) == "-4"


@HOSTS
def test_a_changed_header_leaves_no_old_class(project, host):
    for name in "Before", "After":
        project.write({"geo.hpp": f"struct {name} {{ int x; }};"})
        project.build("geo.hpp", f"--lang={host.name}")
    files = project.files()
    packed = zipfile.ZipFile(project / "bindings/java/geo.jar").namelist() if host is Java else []
    assert not any("Before" in name for name in [*files, *packed])
    assert any("After" in name for name in files)


def test_an_enum_that_a_hint_opens(project):
    header = "enum Code { Ok = 200, Gone = 410 }; inline Code lost() { return Code(404); }"
    hint = 'inputs = ["geo.hpp"]\n[hints]\n{} = {{ open = true }}\n'
    project.write({"geo.hpp": header, "bindwright.toml": hint.format("lost")})
    assert "`open` is for C and C++ enums" in project.error("report")
    project.write({"bindwright.toml": hint.format("Code")})
    project.build("--lang=java")
    java = 'System.out.print(geo.Functions.lost() + " " + geo.Code.of(200));'
    assert project.run(*program(project, Java, java, "")) == "Code(404) Ok"


def test_twenty_thousand_functions(project):
    """With as many constants, and a handle and an enum that are too large for one class."""
    kinds = [
        "int f{0}(int a) {{ return a + {0}; }}",
        "double f{0}(double x, float y) {{ return x * y + {0}; }}",
        "int f{0}(const char *text) {{ return text[0] + {0}; }}",
        "void f{0}(box *self, int *out) {{ *out = {0} + !self; }}",
    ]
    lines = [f"#define C{i} {i}\nstatic inline {kinds[i % 4].format(i)}" for i in range(20_000)]
    handle = "typedef struct box box; static inline box *box_get(void) { return (box *)8; }"
    enumerators = ", ".join(f"E{i}" for i in range(6000))
    project.write({"geo.h": "\n".join([handle, *lines, f"enum many {{ {enumerators} }};"])})
    project.build("geo.h", BOTH, CFLAGS="-O0", JDK_JAVAC_OPTIONS="-Werror", CSFLAGS="-warnaserror")
    java = """System.out.print(geo.Functions.f0(geo.Functions.C19999) + geo.Functions.f19998("A")
        + geo.Functions.E5999.value() + geo.many.E1.value());
        var out = new geo.Ref<Integer>(); geo.Functions.boxGet().f3(out); System.out.print(out.get());"""
    csharp = """Console.Write(Geo.Functions.F0(Geo.Functions.C19999) + Geo.Functions.F19998("A")
        + (int)Geo.Functions.E5999 + (int)Geo.Many.E1);
        int number = 0; Geo.Functions.BoxGet()!.F3(ref number); Console.Write(number);"""
    for host in Java, CSharp:
        assert (
            project.run(*program(project, host, java, csharp)) == f"{19_999 + 65 + 19_998 + 6000}3"
        )


def test_as_many_parameters_as_a_jvm_takes(project):
    def function(name, count):
        texts = ", ".join(f"const std::string &t{i}" for i in range(count))
        return f"std::string {name}({texts}) {{ return t0 + t{count - 1}; }}"

    members = function("most", 60) + function("more", 61)
    project.write({"geo.hpp": f"#include <string>\nstruct Box {{ {members} }};"})
    project.build("geo.hpp", "--lang=java")
    assert project.skipped("geo.hpp") == {"Box::more": "it has more than 60 parameters"}
    arguments = ", ".join(f'"{i}"' for i in range(60))
    java = f"System.out.print(new geo.Box().most({arguments}));"
    assert project.run(*program(project, Java, java, "")) == "059"
