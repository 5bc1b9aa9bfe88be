"""How Lazuur's trackers and throws are stored."""

from typing import Self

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

    @classmethod
    def of(cls, tracker: Tracker) -> Self:
        return cls(
            stun=tracker.stun,
            physical=tracker.physical,
            overflow=tracker.overflow,
            luck_spent=tracker.luck_spent,
            rested=tracker.rested,
            assists=dict(tracker.assists),
        )

    def restore(self) -> Tracker:
        return Tracker(
            stun=self.stun,
            physical=self.physical,
            overflow=self.overflow,
            luck_spent=self.luck_spent,
            rested=self.rested,
            assists=self.assists,
        )


class StoredThrow(Shape, frozen=True):
    faces: tuple[int, ...]
    shift: tuple[int, int] | None

    @classmethod
    def of(cls, thrown: Throw) -> Self:
        return cls(thrown.faces, thrown.shift)

    def restore(self) -> Throw:
        return Throw(faces=self.faces, shift=self.shift)
