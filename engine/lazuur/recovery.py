"""Natural Recovery."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from engine.lazuur.sheet import Sheet
from engine.lazuur.spec import RollSpec
from engine.lazuur.tracker import Boxes, Track, Tracker, heal, lengths, status

Obstacle: TypeAlias = Literal["dead", "unhurt", "stunned", "rested"]

_MINUTES = {"stun": 60, "physical": 8 * 60}


class Recovery(NamedTuple):
    tracker: Tracker
    erased: Boxes
    minutes: int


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
