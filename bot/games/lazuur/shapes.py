"""How Lazuur's trackers and throws are stored."""

from typing import Literal, Self

from msgspec import field

from bot.storage.entry import Shape
from engine.lazuur.pool import Throw
from engine.lazuur.tracker import Tracker


class StoredTracker(Shape, frozen=True):
    stun: int
    physical: int
    overflow: int
    luck_spent: int
    rested: bool
    assists: dict[str, int]
    assisting: dict[str, Literal["recovery", "resistance"]] = field(default_factory=dict)
    defence: Literal["basic", "dodge", "parry", "block"] | None = None

    @classmethod
    def of(cls, tracker: Tracker) -> Self:
        return cls(
            stun=tracker.stun,
            physical=tracker.physical,
            overflow=tracker.overflow,
            luck_spent=tracker.luck_spent,
            rested=tracker.rested,
            assists=dict(tracker.assists),
            assisting=dict(tracker.assisting),
            defence=tracker.defence,
        )

    def restore(self) -> Tracker:
        return Tracker(
            stun=self.stun,
            physical=self.physical,
            overflow=self.overflow,
            luck_spent=self.luck_spent,
            rested=self.rested,
            assists=self.assists,
            assisting=self.assisting,
            defence=self.defence,
        )


class StoredThrow(Shape, frozen=True):
    faces: tuple[int, ...]
    shift: tuple[int, int] | None

    @classmethod
    def of(cls, thrown: Throw) -> Self:
        return cls(thrown.faces, thrown.shift)

    def restore(self) -> Throw:
        return Throw(faces=self.faces, shift=self.shift)
