"""The attributes and the Active Skills."""

from collections.abc import Mapping
from typing import NamedTuple

ATTRIBUTES = {
    "Body": 1,
    "Agility": 1,
    "Reaction": 1,
    "Strength": 1,
    "Charisma": 1,
    "Intuition": 1,
    "Logic": 1,
    "Willpower": 1,
    "Luck": 1,
    "Magic": 0,
}
"""Each with its rating where the sheet gives none."""


class ActiveSkill(NamedTuple):
    attribute: str
    specializations: tuple[str, ...] = ()
    by_name: bool = False
    """Players name its specializations themselves."""


ACTIVE_SKILLS: Mapping[str, ActiveSkill] = {
    "Athletics": ActiveSkill("Strength", ("Acrobatics", "Climb", "Ride", "Sprint", "Swim")),
    "Stealth": ActiveSkill("Agility", ("Disguise", "Escape", "Legerdemain", "Sneak", "Shadow")),
    "Con": ActiveSkill("Charisma", ("Disguise", "Fast-talk", "Impersonate", "Perform")),
    "Influence": ActiveSkill("Charisma", ("Etiquette", "Instruct", "Intimidate", "Leadership", "Negotiate")),
    "Perception": ActiveSkill("Intuition", ("Aural", "Olfactory", "Tactile", "Visual")),
    "Outdoors": ActiveSkill("Intuition", ("Navigate", "Survival", "Track")),
    "Heal": ActiveSkill("Logic", ("First Aid", "Herbalism", "Recovery")),
    "Defense": ActiveSkill("Reaction", ("Block", "Dodge", "Maneuvers", "Parry")),
    "Close Combat": ActiveSkill("Agility", ("Block",), by_name=True),
    "Exotic Weapons": ActiveSkill("Agility", by_name=True),
    "Engineer": ActiveSkill("Logic", by_name=True),
    "Sorcery": ActiveSkill("Magic", by_name=True),
    "Enchant": ActiveSkill("Magic", by_name=True),
    "Conjure": ActiveSkill("Magic", by_name=True),
    "Assense": ActiveSkill("Intuition", by_name=True),
}

OWN_ATTRIBUTE = {
    "Acrobatics": "Agility",
    "Ride": "Reaction",
    "Shadow": "Intuition",
    "Block": "Strength",
    "Parry": "Intuition",
}
"""The specializations that are not linked to their skill's attribute."""

SIZE_MATTERS = frozenset({"Sneak", "Dodge"})
"""Small characters have Boon on these, and large ones Bane."""

OTHER_SPELLINGS = {"armour": "Armor", "defence": "Defense", "manoeuvres": "Maneuvers", "(shield) block": "Block"}
EVERYDAY_NAMES = {"hide": "Sneak", "hiding": "Sneak"}
"""What a roll may call a trait, unless the sheet has a skill of that name."""
