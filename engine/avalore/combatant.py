"""A character as the rules see one: what weighs on their rolls, and what they have in hand."""

from collections.abc import Collection, Sequence
from typing import Protocol

from msgspec.structs import replace

from engine.avalore.adventurer import Sheet, traits_in
from engine.avalore.check import DEATH_SAVE
from engine.avalore.equipment import BLOCK, SHIELD_WEAPONS, UNARMED, AvaloreAbility, find_carried
from engine.avalore.tracker import Lost, Tracker, with_stance
from engine.dice.scores import Part
from engine.fights.conditions import Condition, condition_parts
from engine.fights.resolver import conditions_in_force
from engine.refusal import Refusal
from engine.text import fold

GRAPPLE_PENALTY = -3
SKILLS, CASTING = "skills", "casting"
"""Purposes that a condition may apply to: plain checks, and casting rolls."""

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


def burdens(who: Combatant, about: Collection[str], *, physical: bool = True) -> list[Part]:
    """What a grapple and conditions add to a roll or take from it.

    `about` is the roll's purpose and traits. The grapple's penalty counts once, however many grapples there are.
    """
    parts = condition_parts(conditions_in_force(who), about)
    if physical and (who.tracker.grappled or who.tracker.holding):
        return [Part(GRAPPLE_PENALTY, "grapple"), *parts]
    return parts


def check_parts(who: Combatant, trait: str, purpose: str = SKILLS) -> list[Part]:
    if trait == DEATH_SAVE:
        half = Part((who.sheet.bonus("Fortitude") + 1) // 2, "half STR: Fortitude", trait=True)
        return [half, *burdens(who, [DEATH_SAVE, *traits_in("Fortitude")], physical=False)]
    traits = traits_in(trait)
    return who.sheet.parts(trait) + burdens(who, [purpose, *traits], physical=not _PHYSICAL.isdisjoint(traits))


def modified(parts: list[Part], modifier: int | None) -> list[Part]:
    if modifier:
        return [*parts, Part(modifier, "modifier")]
    return parts


# What is in hand, and what a Disarm has forced from it

HANDS = 2
SHIELD = "Shield"
ANY_ITEM = "item"
"""What a Disarm costs someone whose sheet lists nothing to hold."""


def find_lost(tracker: Tracker, item: str) -> Lost | None:
    return next((lost for lost in tracker.lost if fold(lost.item) == fold(item)), None)


def usable_weapons(who: Combatant) -> list[AvaloreAbility]:
    """The usual one first. Bare hands if there is no other."""
    return [weapon for weapon in who.sheet.weapons if not find_lost(who.tracker, weapon.name)] or [UNARMED]


def has_shield(who: Combatant) -> bool:
    return who.sheet.shield in BLOCK and not find_lost(who.tracker, SHIELD)


def shield_as_weapon(who: Combatant) -> list[AvaloreAbility]:
    """Empty without a shield to hand."""
    return [SHIELD_WEAPONS[who.sheet.shield]] if has_shield(who) else []


def wielded(who: Combatant, last_used: str = "") -> AvaloreAbility:
    weapons = usable_weapons(who)
    return next((weapon for weapon in weapons if weapon.name == last_used), weapons[0])


def has_a_free_hand(who: Combatant, last_used: str = "") -> bool:
    in_use = wielded(who, last_used).hands + len(who.tracker.holding)
    if has_shield(who):
        in_use += 1
    return in_use < HANDS


def item_to_lose(who: Combatant, typed: str = "", last_used: str = "") -> str:
    """What a Disarm goes for: whatever is named, on the sheet or not, or else the weapon, or else the shield."""
    if not typed:
        if (weapon := wielded(who, last_used)).model != UNARMED.model:
            return weapon.name
        return SHIELD if has_shield(who) else ANY_ITEM
    if "shield" in fold(typed).split():
        return SHIELD
    try:
        meant = find_carried(typed, who.sheet.weapons)
    except Refusal:
        return typed
    if meant in who.sheet.weapons:
        return meant.name
    return next((weapon.name for weapon in who.sheet.weapons if weapon.model == meant.model), typed)


def lose(tracker: Tracker, item: str, taken_by: str | None = None) -> Tracker:
    if item == SHIELD and tracker.stance == "block":
        tracker = with_stance(tracker, None)
    return replace(tracker, lost=(*regain(tracker, item).lost, Lost(item, taken_by)))


def regain(tracker: Tracker, item: str) -> Tracker:
    return replace(tracker, lost=tuple(lost for lost in tracker.lost if fold(lost.item) != fold(item)))
