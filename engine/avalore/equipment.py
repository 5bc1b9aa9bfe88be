"""Weapons, armour and shields, as tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from engine.text import find_one

ArmourKind: TypeAlias = Literal["none", "light", "medium", "heavy"]
ShieldKind: TypeAlias = Literal["none", "small", "large"]


class Armour(NamedTuple):
    sides: int
    """Of the die that soaks damage, or 0 for no die."""
    less: int
    """Taken off that die."""
    evade: int
    nimble: bool
    """A Graze deals half damage."""


ARMOUR: Mapping[ArmourKind, Armour] = {
    "none": Armour(sides=0, less=0, evade=0, nimble=True),
    "light": Armour(sides=2, less=1, evade=0, nimble=True),
    "medium": Armour(sides=3, less=1, evade=-1, nimble=False),
    "heavy": Armour(sides=3, less=0, evade=-2, nimble=False),
}
BLOCK: Mapping[ShieldKind, int] = {"small": -3, "large": -2}


@dataclass(frozen=True)
class Weapon:
    name: str
    reach: Literal["melee", "skirmishing", "ranged"]
    aim: int
    damage: int
    piercing: bool = False
    full_on_graze: bool = False
    against: Mapping[ArmourKind, int] = field(default_factory=dict)
    """Extra damage, by what the target wears."""
    stopped_by: ArmourKind | None = None


UNARMED = Weapon("Unarmed", "melee", 2, 1)
UNARMED_STEPS = (1, 3, 5)
"""Each STR: Athletics at which a bare hand deals one more."""

WEAPONS: Mapping[str, Weapon] = {
    weapon.name: weapon
    for weapon in (
        UNARMED,
        Weapon("Arming Sword", "melee", 1, 4),
        Weapon("Spellblade", "melee", 1, 4),
        Weapon("Small Weapon", "melee", 3, 3),
        Weapon("Finesse Blade", "melee", 3, 3, full_on_graze=True, against={"none": 1}),
        Weapon("Mace", "melee", 1, 3, against={"medium": 2, "heavy": 2}),
        Weapon("Greatsword", "melee", 1, 8),
        Weapon("Polearm", "melee", 2, 6, piercing=True),
        Weapon("Staff", "melee", 2, 5, full_on_graze=True),
        Weapon("Javelin", "skirmishing", 1, 5, piercing=True),
        Weapon("Sling", "skirmishing", 1, 6),
        Weapon("Throwing Knife", "skirmishing", 1, 4),
        Weapon("Meteor Hammer", "skirmishing", 2, 3, against={"medium": 1, "heavy": 1}),
        Weapon("Whip", "skirmishing", 3, 3, full_on_graze=True, against={"none": 1}, stopped_by="heavy"),
        Weapon("Arcane Wand", "skirmishing", 2, 2, piercing=True),
        Weapon("Recurve Bow", "ranged", 2, 3, full_on_graze=True, against={"none": 1}),
        Weapon("Crossbow", "ranged", 3, 5, piercing=True),
        Weapon("Longbow", "ranged", 3, 6),
        Weapon("Spellbook", "ranged", 3, 4, piercing=True),
    )
}


def find_weapon(typed: str) -> Weapon:
    hint = "Choose the nearest kind, such as Arming Sword, Small Weapon, Staff or Longbow."
    return WEAPONS[find_one(typed, WEAPONS, "weapon", hint)]
