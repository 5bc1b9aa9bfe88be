"""How a condition is stored."""

from typing import Literal, Self

from bot.storage.entry import Shape
from engine.conditions import Condition


class StoredCondition(Shape, frozen=True):
    name: str
    modifier: int
    rounds: int | None
    anchor: str | None
    applies: str | None = None
    favour: Literal["boon", "bane"] | None = None
    lasts: str = ""
    since: int = 0

    @classmethod
    def of(cls, condition: Condition) -> Self:
        return cls(
            name=condition.name,
            modifier=condition.modifier,
            rounds=condition.rounds,
            anchor=condition.anchor,
            applies=condition.applies,
            favour=condition.favour,
            lasts=condition.lasts,
            since=condition.since,
        )

    def restore(self) -> Condition:
        return Condition(
            name=self.name,
            modifier=self.modifier,
            rounds=self.rounds,
            anchor=self.anchor,
            applies=self.applies,
            favour=self.favour,
            lasts=self.lasts,
            since=self.since,
        )
