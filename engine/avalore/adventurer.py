"""A character's stats, skills and equipment."""

from collections.abc import Mapping

from msgspec import field

from engine.avalore.equipment import ArmourKind, AvaloreAbility, ShieldKind
from engine.dice.scores import Part, total_of
from engine.shape import Shape
from engine.text import fold

HIGHEST_RATING = 3
MOST_HP = 9999

STATS = {
    "DEX": ("Acrobatics", "Stealth", "Finesse"),
    "INT": ("Healing", "Perception", "Research"),
    "HAR": ("Arcana", "Nature", "Belief"),
    "STR": ("Athletics", "Fortitude", "Forging"),
}
STAT_OF = {skill: stat for stat, skills in STATS.items() for skill in skills}
TRAITS = tuple(trait for stat, skills in STATS.items() for trait in (stat, *skills))

TRAIT_NAMES = {fold(trait): trait for trait in TRAITS}
SPELLINGS = {
    **TRAIT_NAMES,
    "dexterity": "DEX",
    "intelligence": "INT",
    "harmony": "HAR",
    "strength": "STR",
    **{fold(f"{stat} {skill}"): skill for skill, stat in STAT_OF.items()},
}


def traits_in(trait: str) -> list[str]:
    """A stat by itself, or a skill with its stat."""
    return [STAT_OF[trait], trait] if trait in STAT_OF else [trait]


class Sheet(Shape, frozen=True):
    ratings: Mapping[str, int] = field(default_factory=dict)
    """The stats and skills that are not 0."""
    hp: int = 20
    armour: ArmourKind = "none"
    shield: ShieldKind = "none"
    abilities: tuple[AvaloreAbility, ...] = ()
    discipline: str = ""
    """A mage's primary one."""

    @property
    def weapons(self) -> tuple[AvaloreAbility, ...]:
        """The first is the one in hand."""
        return tuple(ability for ability in self.abilities if ability.kind == "weapon")

    def has_feat(self, name: str) -> bool:
        """Whether it has an `always` feat of this name, for the few whose rule no clause can say."""
        return any(ability.always and fold(ability.name) == fold(name) for ability in self.abilities)

    def parts(self, trait: str) -> list[Part]:
        return [Part(self.ratings.get(name, 0), name, trait=True) for name in traits_in(trait)]

    def bonus(self, trait: str) -> int:
        return total_of(self.parts(trait))
