"""Fights, and what each fighter has done in one."""

from typing import Any, Self
from zlib import crc32

from msgspec import field

from bot.storage.entry import Shape
from bot.table.records.base import Record
from engine.initiative import Fighter, Order


class Opening(Shape, frozen=True):
    """What the start of a fight's first turn did to a tracker, in case someone quicker joins and takes that turn."""

    character: str
    before: Any
    after: Any
    """Both in the game's own shape, as plain JSON."""


class Fight(Record, frozen=True):
    """The fight in the channel or thread that is its key."""

    KIND = "fight"

    started: int
    order: Order = field(default_factory=Order)
    runner: int | None = None
    """The GM who started it."""
    duel: tuple[int, ...] = ()
    """The two members, if it is a duel."""
    made: tuple[str, ...] = ()
    """The NPCs that it made from the bestiary."""
    openings: tuple[Opening, ...] = ()
    left: tuple[str, ...] = ()
    """The characters who were taken out of it. Its end is the end of their timed conditions too."""

    @property
    def turn(self) -> str:
        """Names this turn among all turns of all fights. It says whose it is, since the first can change hands."""
        holder = "".join(fighter.pack or fighter.id for fighter in self.order.acting_pack[:1])
        return f"{self.started}.{self.order.turns}.{crc32(holder.encode()) & 0xFFFF:x}"

    def is_at(self, turn: str) -> bool:
        """Whether a control is of this turn. A Next button from 0.1.0 does not say whose turn it was."""
        return turn in (self.turn, f"{self.started}.{self.order.turns}")

    def key_of(self, character_id: str) -> str:
        """The key of a fighter's Spent. One who is in two fights has a turn in each."""
        return f"{self.id}.{character_id}"


class Spent(Record, frozen=True):
    """The actions that a fighter took in their latest turn, under `Fight.key_of`."""

    KIND = "spent"

    turn: str
    actions: int
    weapon: str = ""
    """Of their last attack in this fight."""


class StoredFighter(Shape, frozen=True):
    id: str
    score: int | None
    tiebreak: int
    late: bool
    pack: str = ""
    name: str = ""

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        return cls(fighter.id, fighter.score, fighter.tiebreak, fighter.late, fighter.pack, fighter.name)

    def restore(self) -> Fighter:
        return Fighter(
            id=self.id, score=self.score, tiebreak=self.tiebreak, late=self.late, pack=self.pack, name=self.name
        )


class FightRow(Shape, frozen=True):
    id: str
    started: int
    fighters: tuple[StoredFighter, ...]
    place: int
    round: int
    turns: int
    runner: int | None = None
    duel: tuple[int, ...] = ()
    made: tuple[str, ...] = ()
    openings: tuple[Opening, ...] = ()
    left: tuple[str, ...] = ()

    @classmethod
    def of(cls, fight: Fight) -> Self:
        order = fight.order
        return cls(
            id=fight.id,
            started=fight.started,
            fighters=tuple(map(StoredFighter.of, order.fighters)),
            place=order.place,
            round=order.round,
            turns=order.turns,
            runner=fight.runner,
            duel=fight.duel,
            made=fight.made,
            openings=fight.openings,
            left=fight.left,
        )

    def restore(self) -> Fight:
        fighters = tuple(fighter.restore() for fighter in self.fighters)
        order = Order(fighters=fighters, place=self.place, round=self.round, turns=self.turns)
        return Fight(self.id, self.started, order, self.runner, self.duel, self.made, self.openings, self.left)


RECORDS = (Fight, Spent)
