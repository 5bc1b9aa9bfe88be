"""What each kind of Test asks for, and the pool that it comes to for a character as they stand."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.dice import budget
from engine.dice.scores import Part, total_of
from engine.dice.source import Dice
from engine.fights.conditions import ATTACK, DEFENCE, RESISTANCE, Condition, bearing_on
from engine.lazuur.avatar import (
    ACTIVE_SKILLS,
    ARCHERY,
    ATTRIBUTES,
    OWN_ATTRIBUTE,
    SIZE_MATTERS,
    Defence,
    LazuurAbility,
    Sheet,
    Skill,
    owners_of,
    skill_of,
    trait_names,
)
from engine.lazuur.damage_trackers import Tracker, wound_penalty
from engine.lazuur.hits import Favour, Throw, favour_of, throw
from engine.text import fold

Resistance: TypeAlias = Literal["armor", "body", "willpower", "drain"]
Purpose: TypeAlias = Literal["attack", "defence", "initiative", "recovery", "drain", "direct"]
"""`direct` is the resistance to a Direct spell, to which nothing that wards off blows adds."""
_RESISTED: dict[Resistance, Purpose] = {"body": "direct", "willpower": "direct", "drain": "drain"}
SPECIALIZATION_BONUS = 2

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
    skill: str = ""
    """The skill that it draws on, ranked or not."""
    specialization: str = ""

    @property
    def traits(self) -> set[str]:
        """The attributes, skill and specialization that it draws on."""
        ratings = [part.name for part in self.parts if part.trait]
        return {*ratings, self.skill, self.specialization} - {""}

    def plus(self, modifier: "RollSpec") -> "RollSpec":
        """The same Test with a modifier's dice, Boons and Banes."""
        return self._replace(
            parts=[*self.parts, *modifier.parts],
            boons=[*self.boons, *modifier.boons],
            banes=[*self.banes, *modifier.banes],
        )


def attribute_test(sheet: Sheet, *attributes: str) -> RollSpec:
    return RollSpec([sheet.part(attribute) for attribute in attributes], "sheet", wounds=True)


def skill_test(sheet: Sheet, name: str, specialization: str = "", ratings: Sequence[Part] = ()) -> RollSpec:
    """A skill with its linked attribute, or with `ratings` in that one's place. With no ranks it is Defaulting."""
    skill = sheet.skills.get(name, Skill(0))
    if not ratings:
        linked = skill.attribute or OWN_ATTRIBUTE.get(specialization) or ACTIVE_SKILLS[name].attribute
        ratings = [sheet.part(linked)]
    title = f"{name} ({specialization})" if specialization else name
    if skill.ranks:
        parts = [Part(skill.ranks, title, trait=True), *ratings]
    else:
        parts = [*ratings, Part(-1, f"Defaulting on {title}")]
    if skill.ranks and specialization in skill.specializations:
        parts.append(Part(SPECIALIZATION_BONUS, "specialization"))
    test = RollSpec(parts, "sheet", wounds=True, skill=name, specialization=specialization)
    if specialization in SIZE_MATTERS and sheet.size == "small":
        return test._replace(boons=[sheet.size])
    if specialization in SIZE_MATTERS and sheet.size == "large":
        return test._replace(banes=[sheet.size])
    return test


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


def resistance_test(sheet: Sheet, resistance: Resistance, ap: int = 0, synergy: RollSpec | None = None) -> RollSpec:
    test = RollSpec(resistance_parts(sheet, resistance, ap), "resistance", purpose=_RESISTED.get(resistance))
    return test.plus(synergy) if synergy else test


def after_resistance(amount: int, hits: int) -> int:
    """Each hit cancels one box."""
    return max(0, amount - hits)


def initiative_test(sheet: Sheet) -> RollSpec:
    """The Test for initiative, whose hits are added to its two ratings."""
    return attribute_test(sheet, "Reaction", "Intuition")._replace(purpose="initiative")


# The Tests of an attack. The author gives the defences, and the rest is our ruling.

UNARMED = "Unarmed"


def unarmed(sheet: Sheet) -> LazuurAbility:
    """Half of Strength, rounded up, as Stun."""
    return LazuurAbility(UNARMED, "weapon", damage=(sheet.rating("Strength") + 1) // 2, track="stun")


def attack_test(sheet: Sheet, weapon: LazuurAbility, modifier: RollSpec) -> RollSpec:
    """A bracket that names nothing on the sheet is an unranked skill, or for a spell a kind of Sorcery."""
    skill = skill_of(weapon)
    if skill and (tests := _tests_of(sheet, skill)):
        test = _best(tests)
    elif weapon.kind == "spell":
        test = skill_test(sheet, "Sorcery")
    elif skill:
        test = skill_test(sheet, skill, ratings=[sheet.part("Agility")])
    else:
        test = skill_test(sheet, "Close Combat")
    return test.plus(modifier)._replace(purpose="attack")


def defence_test(sheet: Sheet, defence: Defence) -> RollSpec:
    """A Block does not avoid the blow, so it defends with Reaction alone."""
    if defence in ("dodge", "parry"):
        return skill_test(sheet, "Defense", defence.title())._replace(purpose="defence")
    return attribute_test(sheet, "Reaction")._replace(purpose="defence")


def defence_in_force(sheet: Sheet, tracker: Tracker) -> Defence:
    """The one last chosen, or the sheet's, or else the best that the sheet has ranks for."""
    if chosen := tracker.defence or sheet.defence:
        return chosen
    if "Defense" not in sheet.skills:
        return "basic"
    defences: tuple[Defence, ...] = ("basic", "dodge", "parry")
    return max(defences, key=lambda defence: total_of(defence_test(sheet, defence).parts))


def block_test(sheet: Sheet) -> RollSpec:
    """The better of the two skills that the author files it under. Its hits are dice for Damage Resistance."""
    tests = [skill_test(sheet, skill, "Block") for skill in ("Defense", "Close Combat")]
    return _best(tests)._replace(purpose="defence")


def resistance_to(sheet: Sheet, weapon: LazuurAbility, block_hits: int) -> RollSpec:
    test = resistance_test(sheet, weapon.resist or "armor", weapon.ap)
    if block_hits:
        return test._replace(parts=[*test.parts, Part(block_hits, "Block")])
    return test


def _tests_of(sheet: Sheet, trait: str) -> list[RollSpec]:
    """The ways to roll an attribute, a skill, or a specialization, which may belong to several skills."""
    name = trait_names(sheet).get(fold(trait), trait)
    if name in ATTRIBUTES:
        return [attribute_test(sheet, name)]
    if name in ACTIVE_SKILLS or name in sheet.skills:
        return [skill_test(sheet, name)]
    return [skill_test(sheet, skill, name) for skill in owners_of(name, sheet)]


def _best(tests: Sequence[RollSpec]) -> RollSpec:
    return max(tests, key=lambda test: total_of(test.parts))


# The pool, once wounds, conditions and assists are worked in

_FIGHTING_SKILLS = frozenset({"Close Combat", "Exotic Weapons", ARCHERY})
ASSISTS_WITH = {"Recovery": "recovery", "Block": RESISTANCE}
"""The specializations that help with another kind of Test than their own."""


def purpose_of(test: RollSpec) -> str | None:
    """A roll that is typed has the purpose of its skill."""
    if test.purpose:
        return test.purpose
    if test.kind == "resistance":
        return RESISTANCE
    if test.skill == "Defense" or test.specialization == "Block":
        return DEFENCE
    return ATTACK if test.skill in _FIGHTING_SKILLS else None


def conditions_on(test: RollSpec, conditions: Sequence[Condition]) -> list[Condition]:
    """A resistance test takes only those that name it or one of its traits."""
    if test.kind == "bare" or not conditions:
        return []
    bearing = bearing_on(conditions, _about(test))
    return [condition for condition in bearing if condition.applies or test.kind == "sheet"]


def assists_for(test: RollSpec, tracker: Tracker) -> dict[str, int]:
    """The waiting assists that this Test takes, by helper."""
    if test.kind == "bare" or not tracker.assists:
        return {}
    awaited: set[str | None] = {*_about(test)}
    if test.kind == "sheet" and purpose_of(test) not in (DEFENCE, "initiative"):
        awaited.add(None)
    return {helper: dice for helper, dice in tracker.assists.items() if tracker.assisting.get(helper) in awaited}


def assist_purpose(test: RollSpec) -> str | None:
    """What an assist that is rolled like this waits for: a purpose or a skill. None is for the next sheet test."""
    return ASSISTS_WITH.get(test.specialization) or test.skill or None


def _about(test: RollSpec) -> set[str]:
    """The names by which a condition or an assist can single the Test out."""
    purpose = purpose_of(test)
    return test.traits | {"Drain" if purpose == "drain" else purpose or ""}


class Pool(NamedTuple):
    parts: Sequence[Part]
    asked: int
    """The sum of the parts, which may be below 0 or above the limit."""
    boons: Sequence[str]
    banes: Sequence[str]

    @property
    def dice(self) -> int:
        return max(0, min(self.asked, budget.POOL))

    @property
    def favour(self) -> Favour:
        return favour_of(bool(self.boons), bool(self.banes))

    def roll(self, dice: Dice) -> Throw:
        return throw(dice.roll(self.dice, 6), self.favour)


def pool_for(test: RollSpec, tracker: Tracker | None = None, conditions: Sequence[Condition] = ()) -> Pool:
    parts, boons, banes = list(test.parts), list(test.boons), list(test.banes)
    if tracker and (assists := sum(assists_for(test, tracker).values())):
        parts.append(Part(assists, "assist"))
    if tracker and test.wounds and (penalty := wound_penalty(tracker)):
        parts.append(Part(penalty, "wounds"))
    for condition in conditions_on(test, conditions):
        if condition.modifier:
            parts.append(Part(condition.modifier, condition.name))
        if condition.favour == "boon":
            boons.append(condition.name)
        elif condition.favour == "bane":
            banes.append(condition.name)
    return Pool(parts, total_of(parts), boons, banes)
