"""How Avalore's trackers and waiting effects are stored."""

from typing import Literal, Self

from bot.storage.entry import Shape
from engine.avalore.exchange import Effect
from engine.avalore.tracker import Sneak, Tracker


class StoredSneak(Shape, frozen=True):
    total: int | None
    checked: tuple[str, ...]
    detected: tuple[str, ...]

    @classmethod
    def of(cls, sneak: Sneak) -> Self:
        return cls(sneak.total, sneak.checked, sneak.detected)

    def restore(self) -> Sneak:
        return Sneak(total=self.total, checked=self.checked, detected=self.detected)


class StoredTracker(Shape, frozen=True):
    damage: int
    prone: bool
    stance: Literal["evade", "block"] | None
    hidden: StoredSneak | None
    concealing: StoredSneak | None
    holding: tuple[str, ...]
    held_by: tuple[str, ...]
    limited: str

    @classmethod
    def of(cls, tracker: Tracker) -> Self:
        return cls(
            damage=tracker.damage,
            prone=tracker.prone,
            stance=tracker.stance,
            hidden=StoredSneak.of(tracker.hidden) if tracker.hidden else None,
            concealing=StoredSneak.of(tracker.concealing) if tracker.concealing else None,
            holding=tracker.holding,
            held_by=tracker.held_by,
            limited=tracker.limited,
        )

    def restore(self) -> Tracker:
        return Tracker(
            damage=self.damage,
            prone=self.prone,
            stance=self.stance,
            hidden=self.hidden.restore() if self.hidden else None,
            concealing=self.concealing.restore() if self.concealing else None,
            holding=self.holding,
            held_by=self.held_by,
            limited=self.limited,
        )


class StoredEffect(Shape, frozen=True):
    damage: int
    outcome: Literal["grappled", "disarmed", "escaped", "pushed", "toppled", "pulled"] | None
    metres: int
    prone: bool

    @classmethod
    def of(cls, effect: Effect) -> Self:
        return cls(effect.damage, effect.outcome, effect.metres, effect.prone)

    def restore(self) -> Effect:
        return Effect(damage=self.damage, outcome=self.outcome, metres=self.metres, prone=self.prone)
