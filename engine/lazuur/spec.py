"""A Test: what it asks for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.dice.part import Part
from engine.lazuur.sheet import Sheet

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
    parts = [*resistance_parts(sheet, resistance, ap), *synergy.parts]
    return synergy._replace(parts=parts, kind="resistance", purpose="drain" if resistance == "drain" else None)


def after_resistance(amount: int, hits: int) -> int:
    """Each hit cancels one box."""
    return max(0, amount - hits)


def initiative_test(sheet: Sheet) -> RollSpec:
    """The Test for initiative, whose hits are added to its two ratings."""
    return RollSpec([sheet.part("Reaction"), sheet.part("Intuition")], "sheet", wounds=True, purpose="initiative")
