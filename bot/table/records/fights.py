"""Fights."""

from typing import Self

from msgspec import field

from bot.storage.entry import Shape
from bot.table.records.base import Record
from engine.initiative import Fighter, Order


class Fight(Record, frozen=True):
    """The fight in the channel or thread that is its key."""

    KIND = "fight"

    started: int
    order: Order = field(default_factory=Order)

    @property
    def turn(self) -> str:
        """Names this turn among all turns of all fights."""
        return f"{self.started}.{self.order.turns}"


class StoredFighter(Shape, frozen=True):
    id: str
    score: int | None
    tiebreak: int
    late: bool

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        return cls(fighter.id, fighter.score, fighter.tiebreak, fighter.late)

    def restore(self) -> Fighter:
        return Fighter(id=self.id, score=self.score, tiebreak=self.tiebreak, late=self.late)


class FightRow(Shape, frozen=True):
    id: str
    started: int
    fighters: tuple[StoredFighter, ...]
    place: int
    round: int
    turns: int

    @classmethod
    def of(cls, fight: Fight) -> Self:
        order = fight.order
        fighters = tuple(map(StoredFighter.of, order.fighters))
        return cls(fight.id, fight.started, fighters, order.place, order.round, order.turns)

    def restore(self) -> Fight:
        fighters = tuple(fighter.restore() for fighter in self.fighters)
        return Fight(
            self.id, self.started, Order(fighters=fighters, place=self.place, round=self.round, turns=self.turns)
        )


RECORDS = (Fight,)
