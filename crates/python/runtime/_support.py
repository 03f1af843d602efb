"""The parts of a generated package that are best written in Python."""

from __future__ import annotations

import atexit
import collections.abc
import enum
import functools
import gc
import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from typing_extensions import Self


class Panic(RuntimeError):
    """The library panicked."""


class _EnumType(enum.EnumMeta):
    def __call__(cls, value: Any, *args: Any, **keywords: Any) -> Any:
        # An enum with no enumerators is a kind of integer, which `enum` takes for a mistake.
        if not args and not keywords and not cls.__members__:
            return cls._missing_(value)  # type: ignore[attr-defined]
        return super().__call__(value, *args, **keywords)


class Enum(enum.IntEnum, metaclass=_EnumType):
    """An enum that keeps values which it doesn't list, and whose members combine as flags."""

    _range: ClassVar[range]
    _closed: ClassVar[bool]

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if cls._closed or not isinstance(value, int) or int(value) not in cls._range:
            return None
        member = int.__new__(cls, value)
        member._name_ = str(int(value))
        member._value_ = int(value)
        return member

    def _combine(self, other: int, value: int) -> Self:
        # Mixing two enums, or leaving the range, gives a plain integer, as it does in C++.
        mixed = isinstance(other, Enum) and type(other) is not type(self)
        if value is NotImplemented or mixed or self._closed or value not in self._range:
            return value  # type: ignore[return-value]
        return type(self)(value)

    def __or__(self, other: int) -> Self:
        return self._combine(other, int.__or__(self, other))

    def __and__(self, other: int) -> Self:
        return self._combine(other, int.__and__(self, other))

    def __xor__(self, other: int) -> Self:
        return self._combine(other, int.__xor__(self, other))

    def __invert__(self) -> Self:
        inverse = ~int(self)
        return self._combine(0, inverse if self._range.start else inverse % self._range.stop)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__


class Variable:
    """A global or a static member, read and written in the library's own memory."""

    def __init__(
        self, read: Callable[[], object], write: Callable[[object], None], doc: str | None
    ) -> None:
        self._read = read
        self._write = write
        self.__doc__ = doc

    def __get__(self, instance: object, owner: object = None) -> object:
        return self._read()

    def __set__(self, instance: object, value: object) -> None:
        self._write(value)


class WithVariables(type):
    """The metaclass of a class with static members, which sends assignments on to them."""

    def __setattr__(cls, name: str, value: object) -> None:
        found = next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)
        if isinstance(found, Variable):
            found.__set__(None, value)
        else:
            super().__setattr__(name, value)


def start(
    array: type,
    around_collection: Callable[[str, dict[str, int]], object],
    shut_down: Callable[[], object],
) -> None:
    collections.abc.Sequence.register(array)
    gc.callbacks.append(around_collection)
    atexit.register(shut_down)


def place(cls: type, module: str, name: str) -> None:
    cls.__module__ = module
    cls.__qualname__ = name


def namespace(parent: types.ModuleType, name: str) -> types.ModuleType:
    module = types.ModuleType(f"{parent.__name__}.{name}")
    module.__path__ = []
    sys.modules[module.__name__] = module
    return module


def add_variable(module: types.ModuleType, name: str, variable: Variable) -> None:
    # Only a module's class can hold a descriptor, so each such module gets a class of its own.
    if type(module) is types.ModuleType:

        def names(self: types.ModuleType) -> list[str]:
            live = [key for key, each in vars(type(self)).items() if isinstance(each, Variable)]
            return [*vars(self), *live]

        module.__class__ = type("module", (types.ModuleType,), {"__dir__": names})
    setattr(type(module), name, variable)


def _new_class(module: str, name: str, doc: str | None, bases: tuple[type, ...]) -> type:
    cls = type(name.rpartition(".")[2], bases, {"__doc__": doc, "__slots__": ()})
    place(cls, module, name)
    return cls


def enumeration(
    module: str,
    name: str,
    doc: str | None,
    members: list[tuple[str, int]],
    signed: bool,
    bits: int,
    closed: bool,
) -> type:
    def fill(body: dict[str, Any]) -> None:
        for key, value in [("__doc__", doc), *members]:
            body[key] = value

    cls: Any = types.new_class(name.rpartition(".")[2], (Enum,), exec_body=fill)
    place(cls, module, name)
    cls._range = range(-(1 << bits - 1), 1 << bits - 1) if signed else range(1 << bits)
    cls._closed = closed
    return cls  # type: ignore[no-any-return]


def variant(module: str, name: str, doc: str | None) -> type:
    return _new_class(module, name, doc, ())


def case(base: type, name: str, doc: str | None, fields: list[str]) -> type:
    import dataclasses  # slow to import, and needed only here

    cls = dataclasses.make_dataclass(name, fields, bases=(base,), frozen=True)
    cls.__doc__ = doc
    place(cls, base.__module__, f"{base.__qualname__}.{name}")
    setattr(base, name, cls)
    return cls


def exception(module: str, name: str, doc: str | None, base: type, builtin: type) -> type:
    return _new_class(module, name, doc, (base,) if issubclass(base, builtin) else (base, builtin))


def forward(cls: type, name: str, member: object) -> None:
    """Gives an exception class a member of the native class, whose object each instance holds."""
    if isinstance(member, types.MethodDescriptorType):

        def method(self: Any, *args: object, **keywords: object) -> object:
            return getattr(self._native, name)(*args, **keywords)

        member = functools.wraps(member)(method)
    elif isinstance(member, types.GetSetDescriptorType):
        member = property(
            lambda self: getattr(self._native, name),
            lambda self, value: setattr(self._native, name, value),
            doc=member.__doc__,
        )
    setattr(cls, name, member)


def describe(struct: object) -> str:
    """A plain struct with its fields: `Point(x=1.0, y=2.0)`."""
    names = {
        name: None
        for cls in reversed(type(struct).__mro__)
        for name, member in vars(cls).items()
        if isinstance(member, types.GetSetDescriptorType)
        and not name.startswith("__")
        and cls.__base__ is not object
    }
    fields = ", ".join(f"{name}={getattr(struct, name)!r}" for name in names)
    return f"{type(struct).__qualname__}({fields})"
