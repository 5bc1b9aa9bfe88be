"""What a server keeps. Each record is a frozen value, stored as JSON under its kind and key."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeAlias

from typing_extensions import TypeVar

from bot.table.reply import Button
from engine.conditions import Condition
from engine.initiative import Order

SheetT = TypeVar("SheetT", default=Any)
TrackerT = TypeVar("TrackerT", default=Any)

KINDS: dict[str, type["Record"]] = {}


@dataclass(frozen=True)
class Record:
    id: str

    KIND: ClassVar[str]
    JOURNALED: ClassVar[bool]
    """Whether a change to it is part of the game, and so can be undone. The rest is bookkeeping."""

    def __init_subclass__(cls, *, journaled: bool = True) -> None:
        super().__init_subclass__()
        cls.KIND, cls.JOURNALED = cls.__name__.lower(), journaled
        KINDS[cls.KIND] = cls


@dataclass(frozen=True)
class Character(Record, Generic[SheetT, TrackerT]):
    name: str
    game: str
    owner: int | None
    """None for an NPC, which every GM controls."""
    sheet: SheetT
    tracker: TrackerT
    """Whatever changes in play, in the game's own terms."""
    conditions: tuple[Condition, ...] = ()

    @property
    def npc(self) -> bool:
        return self.owner is None


AnyCharacter: TypeAlias = Character[Any, Any]


@dataclass(frozen=True)
class Seat(Record):
    """Keyed by member."""

    characters: tuple[str, ...] = ()
    """The last created or used first. In each game, the first that the member still controls is their active one."""
    game: str | None = None
    """Of the character that they last created or used, an NPC included."""


@dataclass(frozen=True)
class Settings(Record):
    """One a server, under an empty key."""

    gm_role: int | None = None
    system: str | None = None
    channel_systems: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Macros(Record):
    """Keyed by member."""

    rolls: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Task(Record):
    """An extended test, keyed by its folded name."""

    name: str
    threshold: int
    interval: str = ""
    progress: int = 0
    rolls: int = 0


@dataclass(frozen=True)
class Fight(Record):
    """Keyed by channel or thread."""

    started: int
    order: Order = field(default_factory=Order)

    @property
    def turn(self) -> str:
        """Names this turn among all turns of all fights."""
        return f"{self.started}.{self.order.turns}"


@dataclass(frozen=True)
class Sighting(Record, journaled=False):
    """The name under which an NPC last appeared in public. Keyed like the NPC."""

    name: str


@dataclass(frozen=True)
class Tally:
    faces: Mapping[str, list[int]] = field(default_factory=dict)
    """How often each face fell, by the number of sides."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """Hits, Glitches and whatever else a game counts."""


@dataclass(frozen=True)
class Rolls(Record, journaled=False):
    """Keyed by member."""

    last: int = 0
    """The entry of their latest roll."""
    recent: tuple[str, ...] = ()
    open: Tally = field(default_factory=Tally)
    secret: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class LostReply:
    call: int
    typed: str
    """A digest of the command."""
    at: float
    text: str
    private: bool
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class Undelivered(Record, journaled=False):
    """Keyed by member: replies that failed after their change was saved."""

    replies: tuple[LostReply, ...] = ()
