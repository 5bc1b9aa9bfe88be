"""A character's sheet: the attributes, skills and abilities, and the names by which a roll can call them."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import field

from engine.dice.scores import Part
from engine.fights.abilities import Ability
from engine.refusal import Refusal, listing
from engine.shape import Shape
from engine.text import fold, matches, near_miss, quote
from engine.traits import titled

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


# Abilities

Defence: TypeAlias = Literal["basic", "dodge", "parry", "block"]


class LazuurAbility(Ability, frozen=True):
    ap: int = 0
    skill: str | None = None
    """The skill or specialization that it is used with, if not Close Combat, or Sorcery for a spell."""
    resist: Literal["body", "willpower"] | None = None
    """For a Direct spell, which meets neither a defence nor Armor."""
    drain: int = 0
    drain_track: Literal["stun", "physical"] = "stun"

    @property
    def harms(self) -> bool:
        return super().harms or self.resist is not None


ARCHERY = "Archery"
_BOW_OR_SLING = re.compile(r"(?<!\bel)(?<!rain)bows?\b|\bsling(?:s|shot)?\b", re.IGNORECASE)


def is_bow_or_sling(name: str) -> bool:
    return _BOW_OR_SLING.search(name) is not None


def skill_of(weapon: LazuurAbility) -> str | None:
    """The skill that it names. A bow or a sling that names none takes Archery."""
    if not weapon.skill and weapon.kind == "weapon" and is_bow_or_sling(weapon.name):
        return ARCHERY
    return weapon.skill


# The sheet

Size: TypeAlias = Literal["small", "normal", "large"]

HIGHEST_RATING = 99


class Skill(Shape, frozen=True, array_like=True):
    ranks: int
    specializations: tuple[str, ...] = ()
    attribute: str | None = None
    """Only for a skill that the rules do not list, such as a Knowledge Skill."""

    @property
    def brackets(self) -> str:
        """What follows its ranks on a sheet, with the space before it."""
        details = ", ".join(filter(None, (self.attribute, *self.specializations)))
        return f" ({details})" if details else ""


class Sheet(Shape, frozen=True):
    attributes: Mapping[str, int] = field(default_factory=dict)
    """Only those that were given."""
    skills: Mapping[str, Skill] = field(default_factory=dict)
    armor: int = 0
    size: Size = "normal"
    slow_healing: bool = False
    rapid_healing: bool = False
    drain: str = "Logic"
    abilities: tuple[LazuurAbility, ...] = ()
    defence: Defence | None = None

    def rating(self, attribute: str) -> int:
        return self.attributes.get(attribute, ATTRIBUTES[attribute])

    def part(self, attribute: str) -> Part:
        return Part(self.rating(attribute), attribute, trait=True, unset=attribute not in self.attributes)


def by_folded_name(names: Iterable[str]) -> dict[str, str]:
    """The names as `matches` takes them, with their other spellings."""
    named = {fold(name): name for name in names}
    return named | {other: named[fold(name)] for other, name in OTHER_SPELLINGS.items() if fold(name) in named}


_SPECIALIZATIONS = [name for skill in ACTIVE_SKILLS.values() for name in skill.specializations]
ATTRIBUTE_NAMES = by_folded_name(ATTRIBUTES)
BOOK_NAMES = by_folded_name([*ACTIVE_SKILLS, *_SPECIALIZATIONS, *ATTRIBUTES, "Armor", "Resist", "Drain"])


def trait_names(sheet: Sheet | None) -> Mapping[str, str]:
    if sheet is None or not sheet.skills:
        return BOOK_NAMES
    own = (name for skill, rated in sheet.skills.items() for name in (skill, *rated.specializations))
    return BOOK_NAMES | {key: name for name in own if (key := fold(name)) not in BOOK_NAMES}


def owners_of(specialization: str, sheet: Sheet) -> list[str]:
    """The skills that a specialization belongs to: those in which the character has it, or else the rules'."""
    owners = [name for name, skill in sheet.skills.items() if specialization in skill.specializations]
    return owners or [name for name, skill in ACTIVE_SKILLS.items() if specialization in skill.specializations]


def find_specialization(skill: str, typed: str, owned: Iterable[str]) -> str:
    """One that the rules list or the character owns. Where players name their own, any name that is no misspelling."""
    listed = ACTIVE_SKILLS.get(skill)
    named = by_folded_name([*owned, *(listed.specializations if listed else ())])
    found = matches(typed, named)
    if len(found) == 1:
        return found[0]
    if not found and (listed is None or listed.by_name) and not near_miss(typed, named):
        return titled(typed)
    raise Refusal(
        f"{quote(typed)} is not a specialization of {skill}. Choose {listing(dict.fromkeys(named.values()))}."
    )
