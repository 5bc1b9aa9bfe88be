"""Characters, and the templates that NPCs are made from."""

from typing import Any, Generic, Self, TypeAlias

from typing_extensions import TypeVar

from bot.storage.entry import Shape
from bot.table.records.base import Record
from bot.table.records.conditions import StoredCondition
from engine.conditions import Condition
from engine.counters import Counter

SheetT = TypeVar("SheetT", default=Any)
TrackerT = TypeVar("TrackerT", default=Any)


class Character(Record, Generic[SheetT, TrackerT], frozen=True):
    """A player character or an NPC, which is stored as three rows: who it is, its sheet, and its tracker."""

    KIND = "character"

    name: str
    game: str
    owner: int | None
    """None for an NPC, which every GM controls."""
    sheet: SheetT
    tracker: TrackerT
    """Whatever changes in play, in the game's own terms."""
    conditions: tuple[Condition, ...] = ()
    notes: str = ""
    """The lines of the sheet that are no trait."""
    counters: tuple[Counter, ...] = ()

    @property
    def npc(self) -> bool:
        return self.owner is None


AnyCharacter: TypeAlias = Character[Any, Any]


class Template(Record, frozen=True):
    """A sheet in the bestiary, keyed by its folded name."""

    KIND = "template"

    name: str
    game: str
    sheet: Any
    notes: str = ""


class TemplateRow(Shape, frozen=True):
    name: str
    game: str
    traits: Any
    """In the game's own shape."""
    notes: str


class CharacterRow(Shape, frozen=True):
    name: str
    game: str
    owner: int | None


class SheetRow(Shape, frozen=True):
    traits: Any
    """In the game's own shape."""
    notes: str = ""


class StoredCounter(Shape, frozen=True):
    name: str
    value: int
    most: int | None

    @classmethod
    def of(cls, counter: Counter) -> Self:
        return cls(counter.name, counter.value, counter.most)

    def restore(self) -> Counter:
        return Counter(name=self.name, value=self.value, most=self.most)


class TrackerRow(Shape, frozen=True):
    state: Any
    """In the game's own shape."""
    conditions: tuple[StoredCondition, ...]
    counters: tuple[StoredCounter, ...] = ()


RECORDS = (Character, Template)
