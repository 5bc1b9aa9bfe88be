"""Natural Recovery."""

from dataclasses import replace
from typing import NamedTuple

from engine.lazuur.sheet import Sheet
from engine.lazuur.test import Test
from engine.lazuur.tracker import Boxes, Track, Tracker, heal, lengths, status

_MINUTES = {"stun": 60, "physical": 8 * 60}


class Recovery(NamedTuple):
    tracker: Tracker
    erased: Boxes
    minutes: int


def obstacle_to_rest(sheet: Sheet, tracker: Tracker, track: Track) -> str | None:
    """Why the character cannot make this recovery test, as the rest of a sentence that begins with their name."""
    if status(lengths(sheet), tracker) == "Dead":
        return "is past resting. Only `/luck burn` or a GM's `/heal` can help"
    if not _to_recover(tracker, track):
        return f"has no {track.title()} damage to recover from"
    if track == "physical" and tracker.stun:
        return "must recover all Stun first, with `/rest stun`"
    if track == "physical" and tracker.rested:
        return "has had today's Physical rest. A GM starts the next day with `/gm new-day`"
    return None


def recovery_test(sheet: Sheet, track: Track, modifier: Test) -> Test:
    parts = [sheet.part("Body"), sheet.part("Willpower" if track == "stun" else "Body"), *modifier.parts]
    boons = [*modifier.boons, *["Rapid Healing"] * sheet.rapid_healing]
    banes = [*modifier.banes, *["Slow Healing"] * sheet.slow_healing]
    return Test(parts, "sheet", wounds=True, boons=boons, banes=banes)


def recover(tracker: Tracker, track: Track, hits: int) -> Recovery:
    """Twice the hits that were needed halve the time."""
    minutes = _MINUTES[track] // (2 if hits >= 2 * _to_recover(tracker, track) else 1)
    healed, erased = heal(tracker, track, hits)
    return Recovery(replace(healed, rested=tracker.rested or track == "physical"), erased, minutes)


def _to_recover(tracker: Tracker, track: Track) -> int:
    return tracker.stun if track == "stun" else tracker.physical + tracker.overflow
