"""The kinds of call, and the value that each must give in every host and with every tool."""

EXPECTED: dict[str, object] = {
    "scalars": 3,
    "overload": 2,
    "method": 8,
    "getter": 7,
    "create": 1,
    "struct": (3.0, -4.0),
    "string": "hello, world",
    "array": 499500.0,
    "override": 4950,
    "error": "failed on purpose",
}


def check(kind: str, tool: str, value: object) -> None:
    """Stops the benchmark if the value is wrong. Compares text, which any host can print."""
    if str(value) != str(EXPECTED[kind]):
        raise SystemExit(f"{kind}: {tool} gave {value}, not {EXPECTED[kind]}")
