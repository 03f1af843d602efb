"""The kinds of call, as source text, so that each module is timed in code of its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    name: str
    # Runs once, with the module as `m`.
    setup: str
    statement: str
    # What must have the kind's expected value after the statement.
    check: str = "result"
    # The calls that one statement makes.
    calls: int = 1
    # Whether bindwright may leave it out without failing the benchmark.
    optional: bool = False


COUNTER = "counter = m.Counter(7)"
VECTOR = "scale = m.scale; v = m.Vec2(); v.x = 1.5; v.y = -2.0"
VALUES = "total = m.total; values = [float(i) for i in range(1000)]"
LISTENER = """
class Echo(m.Listener):
    def notify(self, code):
        return code
drive = m.drive; echo = Echo()
"""
CATCH = """
try:
    fail()
except RuntimeError as error:
    result = error.args
"""

KINDS = [
    Kind("scalars", "add = m.add", "result = add(1, 2)"),
    Kind("overload", "pick = m.pick", "result = pick(2.5)"),
    Kind("method", COUNTER, "counter.bump(1)", "counter.value()"),
    Kind("getter", COUNTER, "result = counter.value()"),
    Kind("create", "Counter = m.Counter", "result = Counter(1)", "result.value()"),
    Kind("struct", VECTOR, "result = scale(v, 2.0)", "result.x, result.y"),
    Kind("string", "greet = m.greet", "result = greet('world')"),
    Kind("array", VALUES, "result = total(values)", optional=True),
    Kind("override", LISTENER, "result = drive(echo, 100)", calls=100),
    Kind("error", "fail = m.fail", CATCH, "result[0]"),
]
