"""What changes in play: the Damage Trackers, assists and Luck."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from msgspec import field
from msgspec.structs import replace

from engine.lazuur.avatar import Defence, Sheet, Size
from engine.refusal import Refusal
from engine.shape import Shape

Track: TypeAlias = Literal["stun", "physical"]
Status: TypeAlias = Literal["Unconscious", "Dying", "Dead"]

BOXES_A_DIE = 3
_PHYSICAL_BASE = {"small": 8, "normal": 10, "large": 12}


class Tracker(Shape, frozen=True):
    """What changes in play. A track may hold more than its length, after the sheet has shortened it."""

    stun: int = 0
    physical: int = 0
    overflow: int = 0
    luck_spent: int = 0
    rested: bool = False
    """Has had today's Physical recovery."""
    assists: Mapping[str, int] = field(default_factory=dict)
    """Bonus dice that are waiting, by helper."""
    assisting: Mapping[str, str] = field(default_factory=dict)
    """What a helper's dice wait for, if not simply the next sheet test: a kind of Test, or a trait."""
    defence: Defence | None = None
    """What was last chosen, in place of the sheet's."""


class Boxes(NamedTuple):
    stun: int
    physical: int
    overflow: int


def lengths(sheet: Sheet) -> Boxes:
    return _lengths(sheet.rating("Willpower"), sheet.rating("Body"), sheet.size)


@lru_cache(maxsize=1024)
def _lengths(willpower: int, body: int, size: Size) -> Boxes:
    return Boxes(10 + (willpower + 1) // 2, _PHYSICAL_BASE[size] + (body + 1) // 2, body)


def wound_penalty(tracker: Tracker) -> int:
    """Zero or less. Each track is counted by itself."""
    return -(tracker.stun // BOXES_A_DIE + tracker.physical // BOXES_A_DIE)


def status(length: Boxes, tracker: Tracker) -> Status | None:
    if tracker.overflow >= length.overflow:
        return "Dead"
    if tracker.physical >= length.physical:
        return "Dying"
    return "Unconscious" if tracker.stun >= length.stun else None


def damage(
    sheet: Sheet, tracker: Tracker, track: Track, amount: int, *, physical_overflows: bool = False
) -> tuple[Tracker, Boxes]:
    """The tracker afterwards, and where the boxes went: their own track, then the other, then Overflow."""
    length = lengths(sheet)
    route = ["stun", "physical", "overflow"] if track == "stun" else ["physical", "stun", "overflow"]
    if physical_overflows and track == "physical":
        route.remove("stun")
    filled = dict.fromkeys(Boxes._fields, 0)
    for name in route:
        filled[name] = max(0, min(amount, getattr(length, name) - getattr(tracker, name)))
        amount -= filled[name]
    went = Boxes(**filled)
    return _marked(tracker, went, 1), went


def heal(tracker: Tracker, track: Track, amount: int) -> tuple[Tracker, Boxes]:
    """The tracker afterwards, and the boxes erased. Healing Physical erases Overflow first."""
    if track == "stun":
        erased = Boxes(min(amount, tracker.stun), 0, 0)
    else:
        overflow = min(amount, tracker.overflow)
        erased = Boxes(0, min(amount - overflow, tracker.physical), overflow)
    return _marked(tracker, erased, -1), erased


def assisted(tracker: Tracker, helper: str, hits: int, purpose: str | None = None) -> Tracker:
    """Assists from different helpers add up, and a helper's new one replaces their last."""
    tracker = without_assists(tracker, [helper])
    if not hits:
        return tracker
    assisting = {**tracker.assisting, helper: purpose} if purpose else tracker.assisting
    return replace(tracker, assists={**tracker.assists, helper: hits}, assisting=assisting)


def without_assists(tracker: Tracker, helpers: Collection[str]) -> Tracker:
    assists = {helper: dice for helper, dice in tracker.assists.items() if helper not in helpers}
    assisting = {helper: purpose for helper, purpose in tracker.assisting.items() if helper in assists}
    return replace(tracker, assists=assists, assisting=assisting)


def _marked(tracker: Tracker, boxes: Boxes, sign: int) -> Tracker:
    return replace(
        tracker,
        stun=tracker.stun + sign * boxes.stun,
        physical=tracker.physical + sign * boxes.physical,
        overflow=tracker.overflow + sign * boxes.overflow,
    )


# Luck


def luck_left(sheet: Sheet, tracker: Tracker) -> int:
    return max(0, sheet.rating("Luck") - tracker.luck_spent)


def can_regain(sheet: Sheet, tracker: Tracker) -> bool:
    return luck_left(sheet, tracker) < sheet.rating("Luck")


def spend_luck(sheet: Sheet, tracker: Tracker, points: int) -> Tracker:
    if points > (left := luck_left(sheet, tracker)):
        raise Refusal(f"That takes {points} Luck, with only {left} left.")
    return replace(tracker, luck_spent=tracker.luck_spent + points)


def regain_luck(sheet: Sheet, tracker: Tracker, points: int) -> Tracker:
    if not can_regain(sheet, tracker):
        raise Refusal("Luck is already full.")
    return replace(tracker, luck_spent=max(0, min(tracker.luck_spent, sheet.rating("Luck")) - points))


def burn_luck(sheet: Sheet, tracker: Tracker, points: int) -> tuple[Sheet, Tracker]:
    """Lowers the maximum for good. It is how the Dead survive: their Overflow empties."""
    most = sheet.rating("Luck") - points
    if most < 0:
        raise Refusal(f"That burns {points} Luck, and the sheet has only {sheet.rating('Luck')}.")
    overflow = 0 if status(lengths(sheet), tracker) == "Dead" else tracker.overflow
    spent = max(0, most - luck_left(sheet, tracker))
    burned = replace(sheet, attributes={**sheet.attributes, "Luck": most})
    return burned, replace(tracker, luck_spent=spent, overflow=overflow)
