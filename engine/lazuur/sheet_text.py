"""A sheet as one line of text: `body 4, athletics 5 (climb), alcohol 2 (intuition), size small`."""

import re
from dataclasses import replace
from typing import Any, get_args

from engine.dice.phrase import NAME
from engine.lazuur.sheet import ATTRIBUTE_NAMES, BOOK_NAMES, Sheet, Skill, by_folded_name, find_specialization
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.spec import KEYWORDS
from engine.lazuur.weapon_text import WEAPON, read_weapon, write_weapon
from engine.lazuur.weapons import Defence
from engine.refusal import Refusal
from engine.text import fold, matches, nearest, only_match, quote
from engine.traits import (
    check_trait_count,
    check_trait_name,
    check_weapon_count,
    note_given,
    split_traits,
    titled,
    without,
)

HIGHEST_RATING = 99

_QUALITIES: dict[str, dict[str, Any]] = {
    **{name: {"size": "small"} for name in ("size small", "small", "karboten")},
    **{name: {"size": "large"} for name in ("size large", "large", "ani yuniwa", "ani yunwiya")},
    **{name: {"size": "normal"} for name in ("size normal", "size medium")},
    **{name: {"slow_healing": True} for name in ("slow healing", "mage")},
    **{name: {"rapid_healing": True} for name in ("rapid healing", "quick healing")},
    "normal healing": {"slow_healing": False, "rapid_healing": False},
    **{f"size {race}": {"size": size} for race, size in [("karboten", "small"), ("ani yuniwa", "large")]},
    **{f"drain {fold(attribute)}": {"drain": attribute} for attribute in ATTRIBUTES},
    **{f"defend {defence}": {"defence": defence} for defence in get_args(Defence)},
}
_QUALITY_NAMES = {name: name for name in _QUALITIES}
_RATED = by_folded_name([*ATTRIBUTES, "Armor", *ACTIVE_SKILLS])
# Names hold no digits here, so that `body4` reads as `body 4`.
_RATING = re.compile(
    r"(?P<name>[^\W\d_][^\d()+:=]*?) ?(?:\((?P<before>[^()]*)\))?[ :=]*(?P<rating>[+-]?\d+)(?![\w½/]|[.,]\d)"
    r" ?(?:\((?P<after>[^()]*)\))? ?"
)


def read_sheet(text: str, base: Sheet | None = None) -> Sheet:
    """The sheet that the text describes, or `base` with the text's changes."""
    reader = _Reader(base or Sheet())
    for entry in split_traits(text):
        reader.read(entry)
    sheet = reader.sheet
    check_trait_count(len(sheet.attributes) + sum(1 + len(skill.specializations) for skill in sheet.skills.values()))
    check_weapon_count(len(sheet.weapons))
    return sheet


def check_specializations(sheet: Sheet, before: Sheet, ranks: int) -> None:
    """Only skills that changed are held to the rule, so that a new house rule never locks a sheet."""
    for name, skill in sheet.skills.items():
        if skill.specializations and skill.ranks < ranks and skill != before.skills.get(name):
            raise Refusal(
                f"A specialization takes {ranks} ranks, and {name} has {skill.ranks}. Write `{name.lower()} "
                f"{skill.ranks} ()` for none, or ask a GM about the house rule `specialization-ranks`."
            )


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that `read_sheet` reads back into the same sheet."""
    entries = [f"{name} {sheet.attributes[name]}" for name in ATTRIBUTES if name in sheet.attributes]
    if sheet.armor:
        entries.append(f"Armor {sheet.armor}")
    return [*entries, *write_skills(sheet), *map(write_weapon, sheet.weapons), *write_qualities(sheet)]


def write_skills(sheet: Sheet) -> list[str]:
    entries = []
    for name, skill in sheet.skills.items():
        details = ", ".join(filter(None, (skill.attribute, *skill.specializations)))
        entries.append(f"{name} {skill.ranks} ({details})" if details else f"{name} {skill.ranks}")
    return entries


def write_qualities(sheet: Sheet) -> list[str]:
    qualities = {
        f"Size {sheet.size}": sheet.size != "normal",
        "Slow Healing": sheet.slow_healing,
        "Rapid Healing": sheet.rapid_healing,
        f"Drain {sheet.drain}": sheet.drain != Sheet.drain,
        f"Defend {sheet.defence}": sheet.defence != Sheet.defence,
    }
    return [name for name, has in qualities.items() if has]


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.given: dict[str, object] = {}

    def read(self, entry: str) -> None:
        """An entry may hold several ratings, since commas are slow to type on a phone."""
        at = 0
        while not WEAPON.match(entry, at) and (found := _RATING.match(entry, at)):
            brackets = [text for text in (found["before"], found["after"]) if text is not None]
            details = re.findall(r"[^,; ](?:[^,;]*[^,; ])?", ",".join(brackets)) if brackets else None
            self._rate(found["name"], int(found["rating"]), details)
            at = found.end()
        if found := WEAPON.match(entry, at):
            self._weapon(found["rest"], spell=found["kind"].lower() == "spell")
        elif at < len(entry):
            self._quality(entry[at:])

    def _weapon(self, text: str, *, spell: bool) -> None:
        if (left := without(text, self.sheet.weapons)) is not None:
            self.sheet = replace(self.sheet, weapons=left)
            return
        weapon, rest = read_weapon(text, spell=spell)
        weapons = {fold(it.name): it for it in (*self.sheet.weapons, weapon)}
        self.sheet = replace(self.sheet, weapons=tuple(weapons.values()))
        self.read(rest)

    def _quality(self, typed: str) -> None:
        key = fold(re.sub("[:=]", " ", typed))
        if key in _RATED:
            raise Refusal(f"{_RATED[key]} needs a number: `{key} 3`.")
        found = [_QUALITIES[name] for name in matches(key, _QUALITY_NAMES)]
        if not found or any(other != found[0] for other in found):
            meant, hint = (
                nearest(key, [*_QUALITIES, *_RATED.values()]),
                "Traits look like `body 4, heal 3, size small`.",
            )
            raise Refusal(f"I cannot read {quote(typed)}.", typed=typed, meant=meant, hint=hint)
        for name, value in found[0].items():
            note_given(self.given, name.replace("_", " ").title(), value)
        self.sheet = replace(self.sheet, **found[0])

    def _rate(self, typed: str, rating: int, details: list[str] | None) -> None:
        name = self._find(typed, details or [])
        if not 0 <= rating <= HIGHEST_RATING:
            raise Refusal(f"{name} goes from 0 to {HIGHEST_RATING}.")
        if name == "Body" and not rating:
            raise Refusal("Body is at least 1: it is the length of the Overflow track.")
        note_given(self.given, name, rating)
        if name != "Armor" and name not in ATTRIBUTES:
            skills = {**self.sheet.skills, name: self._skill(name, rating, details)}
            self.sheet = replace(self.sheet, skills={name: skill for name, skill in skills.items() if skill.ranks})
        elif details:
            raise Refusal(f"{name} takes nothing in brackets: `{name.lower()} {rating}`.")
        elif name == "Armor":
            self.sheet = replace(self.sheet, armor=rating)
        else:
            self.sheet = replace(self.sheet, attributes={**self.sheet.attributes, name: rating})

    def _find(self, typed: str, details: list[str]) -> str:
        key = fold(typed)
        named = {fold(name): name for name in self.sheet.skills} | _RATED
        if key in named:
            return named[key]
        owners = [name for name, skill in ACTIVE_SKILLS.items() if BOOK_NAMES.get(key) in skill.specializations]
        if owners:
            raise Refusal(f"{BOOK_NAMES[key]} is a specialization. Write `{owners[0].lower()} 5 ({key})`.")
        if details and _attribute_in(details[0]):
            if key in BOOK_NAMES:
                raise Refusal(f"{quote(typed)} already means something in a roll. Give the skill another name.")
            _check_own_name(typed)
            return titled(typed)
        if found := only_match(typed, named):
            return found
        meant, hint = nearest(typed, named.values()), f"A skill of your own needs its attribute: `{key} 2 (intuition)`."
        raise Refusal(f"{quote(typed)} is not a Lazuur trait.", typed=typed, meant=meant, hint=hint)

    def _skill(self, name: str, ranks: int, details: list[str] | None) -> Skill:
        skill = replace(self.sheet.skills.get(name, Skill(0)), ranks=ranks)
        if details is None:
            return skill
        if name not in ACTIVE_SKILLS and details and (attribute := _attribute_in(details[0])):
            skill, details = replace(skill, attribute=attribute), details[1:]
        elif (
            name in ACTIVE_SKILLS and details and ATTRIBUTE_NAMES.get(fold(details[0])) == ACTIVE_SKILLS[name].attribute
        ):
            details = details[1:]
        for typed in details:
            _check_own_name(typed)
            if fold(typed) in ATTRIBUTE_NAMES:
                raise Refusal(
                    f"Brackets after {name} hold specializations. To use {titled(typed)}, name it in the roll."
                )
        named = {fold(found): found for found in (find_specialization(name, typed, ()) for typed in details)}
        return replace(skill, specializations=tuple(named.values()))


def _check_own_name(typed: str) -> None:
    check_trait_name(typed)
    if not re.fullmatch(NAME, typed) or fold(typed) in KEYWORDS:
        raise Refusal(f"A roll could not name {quote(typed)}. Use plain words, such as `ancient history`.")


def _attribute_in(typed: str) -> str | None:
    found = matches(typed, ATTRIBUTE_NAMES)
    return found[0] if len(found) == 1 else None
