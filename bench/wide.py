"""The build benchmark's header: 720 functions and 252 classes of six scalars each."""

import itertools

TYPES = ["uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "float"]
NAMES = "abcdef"
FUNCTIONS = {f"f{i}": types for i, types in enumerate(itertools.permutations(TYPES))}
CLASSES = {f"C{i}": types for i, types in enumerate(list(FUNCTIONS.values())[:252])}


def parameters(types: tuple[str, ...]) -> str:
    return ", ".join(f"{t} {n}" for t, n in zip(types, NAMES))


def header() -> str:
    lines = ["#pragma once", "#include <stdint.h>", "namespace wide {"]
    for name, types in FUNCTIONS.items():
        lines.append(f"inline float {name}({parameters(types)}) {{ return {' + '.join(NAMES)}; }}")
    stores = ", ".join(f"{n}_({n})" for n in NAMES)
    total = " + ".join(f"{n}_" for n in NAMES)
    for name, types in CLASSES.items():
        fields = " ".join(f"{t} {n}_;" for t, n in zip(types, NAMES))
        lines.append(f"class {name} {{ {fields} public:")
        lines.append(f"  {name}({parameters(types)}) : {stores} {{}}")
        lines.append(f"  float sum() const {{ return {total}; }} }};")
    return "\n".join([*lines, "}", ""])
