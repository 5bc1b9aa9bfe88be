"""Natural Recovery."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.lazuur.avatar import Sheet
from engine.lazuur.damage_trackers import Boxes, Track, Tracker, heal, lengths, status
from engine.lazuur.pools import RollSpec

Obstacle: TypeAlias = Literal["dead", "unhurt", "stunned", "rested"]

_MINUTES = {"stun": 60, "physical": 8 * 60}
_DAY = 24 * 60


class Recovery(NamedTuple):
    tracker: Tracker
    erased: Boxes
    minutes: int


class Night(Struct, frozen=True):
    """A long rest so far: hour by hour until the Stun is gone, and then the Physical rest if it is due."""

    minutes: int = 0
    fruitless: int = 0
    """The minutes since a box was last erased."""
    stun: int = 0
    physical: int = 0
    """The boxes erased, Overflow included."""

    @property
    def given_up(self) -> bool:
        return self.fruitless >= _DAY

    def next_rest(self, sheet: Sheet, tracker: Tracker) -> Track | None:
        track = track_to_rest(tracker)
        return None if self.given_up or obstacle_to_rest(sheet, tracker, track) else track

    def after(self, track: Track, recovery: Recovery) -> "Night":
        erased, minutes = sum(recovery.erased), self.minutes + recovery.minutes
        if track == "physical":
            return Night(minutes, 0, self.stun, erased)
        return Night(minutes, 0 if erased else self.fruitless + recovery.minutes, self.stun + erased)

    def without_dice(self) -> "Night":
        """An hour's rest with no dice changes nothing, so the rest of the day would go the same way."""
        return replace(self, minutes=self.minutes + _DAY - self.fruitless, fruitless=_DAY)


def track_to_rest(tracker: Tracker) -> Track:
    return "stun" if tracker.stun else "physical"


def obstacle_to_rest(sheet: Sheet, tracker: Tracker, track: Track) -> Obstacle | None:
    """Why the character cannot make this recovery test."""
    if status(lengths(sheet), tracker) == "Dead":
        return "dead"
    if not _to_recover(tracker, track):
        return "unhurt"
    if track == "physical" and tracker.stun:
        return "stunned"
    if track == "physical" and tracker.rested:
        return "rested"
    return None


def recovery_test(sheet: Sheet, track: Track, modifier: RollSpec) -> RollSpec:
    parts = [sheet.part("Body"), sheet.part("Willpower" if track == "stun" else "Body"), *modifier.parts]
    boons, banes = list(modifier.boons), list(modifier.banes)
    if sheet.rapid_healing:
        boons.append("Rapid Healing")
    if sheet.slow_healing:
        banes.append("Slow Healing")
    return RollSpec(parts, "sheet", wounds=True, boons=boons, banes=banes, purpose="recovery")


def recover(tracker: Tracker, track: Track, hits: int) -> Recovery:
    """Twice the hits that were needed halve the time."""
    minutes = _MINUTES[track] // (2 if hits >= 2 * _to_recover(tracker, track) else 1)
    healed, erased = heal(tracker, track, hits)
    return Recovery(replace(healed, rested=tracker.rested or track == "physical"), erased, minutes)


def _to_recover(tracker: Tracker, track: Track) -> int:
    return tracker.stun if track == "stun" else tracker.physical + tracker.overflow
