"""How Aurora's trackers and throws are stored."""

from typing import Self

from bot.storage.entry import Shape
from engine.aurora.sheet import Tracker
from engine.aurora.throw import Throw


class StoredTracker(Shape, frozen=True):
    @classmethod
    def of(cls, _tracker: Tracker) -> Self:
        return cls()

    def restore(self) -> Tracker:
        return Tracker()


class StoredThrow(Shape, frozen=True):
    whole: tuple[int, ...]
    half: tuple[int, ...]
    bought: tuple[int, ...]

    @classmethod
    def of(cls, thrown: Throw) -> Self:
        return cls(thrown.whole, thrown.half, thrown.bought)

    def restore(self) -> Throw:
        return Throw(whole=self.whole, half=self.half, bought=self.bought)
