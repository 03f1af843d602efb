"""Files, paths and values as people have them."""

import pytest

BOM = b"\xef\xbb\xbf"


def test_files_as_windows_saves_them(project):
    project.write(
        {
            "geo.h": BOM + b"/** In m\xb2. */\r\nint area(int side);\r\n#define \\\r\n SIDES 4\r\n",
            "geo.c": BOM + b"// caf\xe9\r\nint area(int side) { return side * side; }\r\n",
            "bindwright.toml": BOM + b'# caf\xe9\r\ninputs = ["geo.h"]\r\nsources = ["geo.c"]\r\n',
        }
    )
    project.build()
    assert project.evaluate("geo.area(3), geo.SIDES, 'In m' in geo.area.__doc__") == "9 4 True"


def test_places_in_such_files(project):
    project.write({"bindwright.toml": BOM + b'inputs = ["goe.h"] # caf\xe9\r\n'})
    assert "--> bindwright.toml:1:11" in project.error("report")
    project.write({"geo.h": BOM + b"int area(sid side);\r\n"})
    assert "--> geo.h:1:10" in project.error("report", "geo.h", "-xc++")


@pytest.mark.parametrize("name", ["a b (x86) géo 图", "it's #1 & $HOME", 'a "b"', "a,b=c@d[1]"])
def test_odd_paths(new_project, name):
    project = new_project(name)
    project.write(
        {
            f"{name}/geo.h": "#include <multiply.h>\nint area(int side);",
            f"{name}/include/multiply.h": "int multiply(int a, int b);",
            f"{name}/geo.c": '#include "geo.h"\nint area(int side) { return multiply(side, side); }',
            "multiply.c": "int multiply(int a, int b) { return a * b; }",
        }
    )
    project.shared_library(f"{name}/libmultiply.so", "multiply.c")
    flags = [f"--source={name}/geo.c", f"-I{name}/include", f"-L{name}", "-lmultiply"]
    project.build(f"{name}/geo.h", *flags, "--lang=python,java,csharp")
    assert project.evaluate("geo.area(3)") == "9"


@pytest.mark.parametrize("name", ["a;b", "a\\b"])
def test_paths_that_cmake_would_misread_are_refused(geo, name):
    assert "CMake can't use" in geo.error("generate", "--out", name)
    assert not (geo / "a").exists()
    assert "CMake can't use" in geo.error("generate", "-I", name)


def test_a_library_folder_that_the_loader_would_split_is_refused(geo):
    (geo / "a:b").mkdir()
    assert "the loader can't search a:b" in geo.error("generate", "-La:b")


def test_the_values_of_macros_stay_text(project):
    texts = ["a  b", "it's", 'a "b"', "a;b", "$<1:x>", "${x} $(x) $$", "a\\b\\", "#&|>`", "[", "]é"]
    literals = [text.replace("\\", "\\\\").replace('"', '\\"') for text in texts]
    defines = [f'-DT{index}="{literal}"' for index, literal in enumerate(literals)]
    names = ", ".join(f"T{index}" for index in range(len(texts)))
    body = f"const char *all[] = {{ {names} }}; return all[index];"
    project.write({"geo.h": f"static inline const char *text(int index) {{ {body} }}"})
    project.build("geo.h", *defines)
    assert project.evaluate(f"[geo.text(i) for i in range({len(texts)})]") == str(texts)
