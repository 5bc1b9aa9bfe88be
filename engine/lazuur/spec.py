"""A Test: what it asks for, and the pool that this comes to."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.conditions import Condition, condition_parts
from engine.dice import limits
from engine.dice.part import Part
from engine.dice.source import Dice
from engine.lazuur.pool import Favour, Throw, favour_of, throw
from engine.lazuur.sheet import Sheet
from engine.lazuur.tracker import Tracker, wound_penalty

Resistance: TypeAlias = Literal["armor", "body", "willpower", "drain"]
Purpose: TypeAlias = Literal["attack", "defence", "initiative", "recovery", "drain"]

KEYWORDS = {"boon": False, "bane": False, "wounds": False, "nowounds": False, "need": True}
"""Whether each takes a number."""


class RollSpec(NamedTuple):
    parts: Sequence[Part]
    kind: Literal["bare", "sheet", "resistance"]
    """A bare pool takes nothing from the character. A resistance takes only its ratings."""
    wounds: bool = False
    boons: Sequence[str] = ()
    """A reason for each Boon; an empty one where it was simply asked for."""
    banes: Sequence[str] = ()
    need: int | None = None
    unranked: str = ""
    """An unknown name that was taken for a skill with no ranks."""
    purpose: Purpose | None = None


class Pool(NamedTuple):
    test: RollSpec
    parts: Sequence[Part]
    asked: int
    """The sum of the parts, which may be below 0 or above the limit."""
    favour: Favour

    @property
    def dice(self) -> int:
        return max(0, min(self.asked, limits.POOL))

    def roll(self, dice: Dice) -> Throw:
        return throw(dice.roll(self.dice, 6), self.favour)


def pool_for(test: RollSpec, tracker: Tracker | None = None, conditions: Sequence[Condition] = ()) -> Pool:
    parts = list(test.parts)
    if tracker and test.kind == "sheet" and (assists := sum(tracker.assists.values())):
        parts.append(Part(assists, "assist"))
    if tracker and test.wounds and (penalty := wound_penalty(tracker)):
        parts.append(Part(penalty, "wounds"))
    if test.kind == "sheet":
        parts += condition_parts(conditions)
    return Pool(test, parts, sum([part.amount for part in parts]), favour_of(bool(test.boons), bool(test.banes)))


def resistance_parts(sheet: Sheet, resistance: Resistance, ap: int = 0) -> list[Part]:
    match resistance:
        case "armor":
            parts = [sheet.part("Body"), Part(sheet.armor, "Armor", trait=True)]
            if pierced := min(ap, sheet.armor):
                parts.append(Part(-pierced, "AP"))
            return parts
        case "drain":
            return [sheet.part("Willpower"), sheet.part(sheet.drain)]
    return [sheet.part(resistance.title())]


def resistance_test(sheet: Sheet, resistance: Resistance, ap: int, synergy: RollSpec) -> RollSpec:
    return synergy._replace(parts=[*resistance_parts(sheet, resistance, ap), *synergy.parts], kind="resistance")


def after_resistance(amount: int, hits: int) -> int:
    """Each hit cancels one box."""
    return max(0, amount - hits)


def initiative_test(sheet: Sheet) -> RollSpec:
    """Its hits are added to the two ratings."""
    return RollSpec([sheet.part("Reaction"), sheet.part("Intuition")], "sheet", wounds=True)
