"""What all records share."""

from typing import Any, ClassVar, Protocol, Self, TypeVar

from msgspec import structs

from bot.storage.entry import Shape

T = TypeVar("T")


class Record(Shape, frozen=True):
    id: str

    KIND: ClassVar[str]
    """What the database calls it, whatever the class is called."""
    JOURNALED: ClassVar[bool] = True
    """Whether a change to it is part of the game, and so can be undone. The rest is bookkeeping."""
    SERVER_WIDE: ClassVar[bool] = False
    """Whether every campaign of the server shares it."""
    PERSONAL: ClassVar[bool] = False
    """Whether its key is the id of the member whose it is."""

    def updated(self, **fields: Any) -> Self:
        return structs.replace(self, **fields)


class ShapeOf(Protocol[T]):
    """The stored shape of one of the engine's values, whose own class must stay free to change."""

    @classmethod
    def of(cls, value: T, /) -> Self: ...

    def restore(self) -> T: ...
