from decimal import Decimal, localcontext

import pytest
from harness import ROOT, Input, check_snapshot


@pytest.fixture
def example(builds):
    return lambda name: builds.module(Input(ROOT / "examples" / name))


def pi_by_gauss_legendre(decimals):
    """Shares no step with the library's series."""
    with localcontext() as context:
        context.prec = decimals + 20
        a, b, t = Decimal(1), 1 / Decimal(2).sqrt(), Decimal(1) / 4
        for step in range(decimals.bit_length() + 1):
            a, b, t = (a + b) / 2, (a * b).sqrt(), t - 2**step * ((a - b) / 2) ** 2
        return str((a + b) ** 2 / (4 * t))[: decimals + 2]


def test_pi_has_the_right_digits_each_time(example):
    pi = example("pi")
    assert pi.digits() == pi.digits() == pi_by_gauss_legendre(10_000)


def test_a_stack_grows_in_the_librarys_own_memory(example):
    stacks = [example("stack").stack() for _ in range(3)]
    for value in range(3000):
        stacks[value % 3].push(value)
    assert [stacks[1].pop() for _ in range(1000)] == list(range(2998, 0, -3))
    assert [stack.size for stack in stacks] == [1000, 0, 1000]


def test_a_deleted_stack_raises(example):
    m = example("stack")
    stack = m.new_stack()
    m.push(this=stack, value=1)
    m.delete_stack(stack)
    with pytest.raises(ValueError, match=r"pop\(\) argument 'this' was destroyed by delete_stack"):
        m.pop(stack)


@pytest.mark.parametrize("path", ["shim/stack_1.c", "python/stack/__init__.pyi"])
def test_generated_code_reads_as_it_did(builds, path):
    generated = builds.of(Input(ROOT / "examples/stack"), "python") / path
    check_snapshot(ROOT / "tests/examples" / f"{generated.name}.txt", generated.read_text())
