"""How Avalore's trackers and waiting effects are stored."""

from typing import Literal, Self

from bot.storage.entry import Shape
from engine.avalore.exchange import Effect
from engine.avalore.tracker import Lost, Sneak, Tracker


class StoredSneak(Shape, frozen=True):
    total: int | None
    checked: tuple[str, ...]
    detected: tuple[str, ...]
    acted: bool = False
    alerted: tuple[str, ...] = ()
    secret: bool = False

    @classmethod
    def of(cls, sneak: Sneak) -> Self:
        return cls(sneak.total, sneak.checked, sneak.detected, sneak.acted, sneak.alerted, sneak.secret)

    def restore(self) -> Sneak:
        return Sneak(
            total=self.total,
            checked=self.checked,
            detected=self.detected,
            acted=self.acted,
            alerted=self.alerted,
            secret=self.secret,
        )


class StoredLost(Shape, frozen=True):
    item: str
    taken_by: str | None


class StoredTracker(Shape, frozen=True):
    damage: int
    prone: bool
    stance: Literal["evade", "block", "shield"] | None
    hidden: StoredSneak | None
    concealing: StoredSneak | None
    holding: tuple[str, ...]
    held_by: tuple[str, ...]
    limited: str
    stance_modifier: int = 0
    bound: bool = False
    lost: tuple[StoredLost, ...] = ()
    saves_due: int = 0
    bleedout: int | None = None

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
            stance_modifier=tracker.stance_modifier,
            bound=tracker.bound,
            lost=tuple(StoredLost(it.item, it.taken_by) for it in tracker.lost),
            saves_due=tracker.saves_due,
            bleedout=tracker.bleedout,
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
            stance_modifier=self.stance_modifier,
            bound=self.bound,
            lost=tuple(Lost(it.item, it.taken_by) for it in self.lost),
            saves_due=self.saves_due,
            bleedout=self.bleedout,
        )


class StoredEffect(Shape, frozen=True):
    damage: int
    outcome: Literal["grappled", "disarmed", "escaped", "pushed", "toppled", "pulled"] | None
    metres: int
    prone: bool
    item: str = ""

    @classmethod
    def of(cls, effect: Effect) -> Self:
        return cls(effect.damage, effect.outcome, effect.metres, effect.prone, effect.item)

    def restore(self) -> Effect:
        return Effect(damage=self.damage, outcome=self.outcome, metres=self.metres, prone=self.prone, item=self.item)
