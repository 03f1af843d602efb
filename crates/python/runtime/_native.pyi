from collections.abc import Iterator
from types import GenericAlias, ModuleType
from typing import Any, ClassVar, Generic, SupportsIndex, TypeVar, final, overload

from typing_extensions import Self, disjoint_base

_T = TypeVar("_T")

@disjoint_base
class Object:
    """A native object."""

    def close(self) -> None:
        """Destroys the object if Python owns it, and otherwise lets go of it."""

    @property
    def native_address(self) -> int:
        """Where the object is, as its own class."""

    @classmethod
    def cast(cls, native: Object | None, /) -> Self | None:
        """The same object as this class, or None if it is not one."""

    @classmethod
    def unsafe_from_address(cls, address: int, *, owned: bool = False) -> Self:
        """The object at an address, which nothing can check. Python destroys one that is `owned`."""

    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ref(Generic[_T]):
    """A cell that the library reads and writes through a pointer."""

    value: _T
    @overload
    def __new__(cls, value: _T) -> Ref[_T]: ...
    @overload
    def __new__(cls) -> Ref[Any]: ...
    def __class_getitem__(cls, item: Any, /) -> GenericAlias: ...

@final
class Array(Generic[_T]):
    """A live view of a native array."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_T]: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> _T: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[_T]: ...
    def __setitem__(self, index: SupportsIndex, value: _T, /) -> None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __class_getitem__(cls, item: Any, /) -> GenericAlias: ...

def install(package: ModuleType, support: ModuleType, /) -> None: ...
