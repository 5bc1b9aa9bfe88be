"""A character as the rules see one, and what weighs on their rolls."""

from collections.abc import Sequence
from typing import Protocol

from engine.avalore.read import DEATH_SAVE
from engine.avalore.sheet import STAT_OF, Sheet
from engine.avalore.tracker import Tracker
from engine.conditions import Condition, condition_parts
from engine.dice.part import Part

GRAPPLE_PENALTY = -3

# Arcana is here because the rule counts casting as physical.
_PHYSICAL = frozenset({"STR", "DEX", "Arcana"})


class Combatant(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def sheet(self) -> Sheet: ...
    @property
    def tracker(self) -> Tracker: ...
    @property
    def conditions(self) -> Sequence[Condition]: ...


def burdens(who: Combatant, *, physical: bool = True) -> list[Part]:
    """The grapple's penalty counts once, however many grapples there are."""
    grapple = [Part(GRAPPLE_PENALTY, "grapple")] if physical and who.tracker.grapples else []
    return grapple + condition_parts(who.conditions)


def check_parts(who: Combatant, trait: str) -> list[Part]:
    if trait == DEATH_SAVE:
        half = (who.sheet.bonus("Fortitude") + 1) // 2
        return [Part(half, "half STR: Fortitude", trait=True), *burdens(who, physical=False)]
    return who.sheet.parts(trait) + burdens(who, physical=trait in _PHYSICAL or STAT_OF.get(trait) in _PHYSICAL)
