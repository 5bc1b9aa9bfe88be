"""Putting the ratings that a text gives on a Lazuur sheet."""

import re
from collections.abc import Iterable
from dataclasses import replace

from engine.lazuur import rating_text, weapon_text
from engine.lazuur.rating_names import Naming, name_knowledge, name_rating, name_weapon_skill
from engine.lazuur.rating_text import Rating, exact_trait, skills_with
from engine.lazuur.sheet import HIGHEST_RATING, Sheet, Skill
from engine.lazuur.skills import ATTRIBUTES
from engine.lazuur.spellings import RATED, SHORT_FORMS, book_name
from engine.refusal import Refusal
from engine.sheets.reader import NoTrait, Section, TraitReader, is_slip, split_off_name
from engine.text import fold, quote


class RatingReader(TraitReader[Sheet]):
    """The part of SheetReader that takes attributes, Armor and skills."""

    NAMES = frozenset([*RATED, *SHORT_FORMS])
    blank = Sheet()

    def __init__(self, base: Sheet | None = None) -> None:
        super().__init__(base)
        self._last_skill = ""
        self._weapon_skills: dict[str, str] = {}
        self._in_tracker = False
        """Whether a printed tracker has begun."""

    def preview(self, entries: Iterable[str]) -> None:
        carried = map(weapon_text.write_weapon, self.sheet.weapons)
        self._weapon_skills = weapon_text.skills_in_brackets([*carried, *entries])

    def _specialization(self, entry: str) -> bool:
        """Takes one that stands below or beside its skill."""
        typed = re.sub(r"(?i)^spec\w*: ?|:? ?\(?\+2\)?$", "", entry)
        skill = self.sheet.skills.get(self._last_skill)
        if skill is None or self._last_skill not in skills_with(typed):
            return False
        skill = rating_text.with_details(self._last_skill, skill, [*skill.specializations, typed])
        self.sheet = replace(self.sheet, skills={**self.sheet.skills, self._last_skill: skill})
        return True

    def _naming(self, rating: Rating, section: Section, *, several: bool) -> Naming:
        if exact_trait(rating.name, self.sheet):
            return name_rating(rating, self.sheet, pasted=self.pasted)
        if section == "knowledge":
            return name_knowledge(rating)
        attribute = self._weapon_skills.get(fold(rating.name))
        if attribute and not (rating.details or book_name(rating.name) or is_slip(rating.name, RATED)):
            return name_weapon_skill(rating, attribute)
        if several and not rating.details and ":" not in rating.name:
            words, typed = split_off_name(rating.name, RATED)
            if words:
                self.set_aside(words, NoTrait(f"I cannot read {quote(words)}."))
            rating = rating._replace(name=typed)
        return name_rating(rating, self.sheet, pasted=self.pasted)

    def _rate(self, rating: Rating, *, is_guess: bool) -> None:
        name, sheet = rating.name, self.sheet
        value = self._value(rating)
        if not 0 <= value <= HIGHEST_RATING:
            raise Refusal(f"{name} goes from 0 to {HIGHEST_RATING}, and that would make it {value}.")
        if name == "Body" and not value:
            raise Refusal("Body is at least 1: it is the length of the Overflow track.")
        self.give(name, value)
        self.evidence += 1 if is_guess or rating.sign.startswith("+") else 2
        if name != "Armor" and name not in ATTRIBUTES:
            skill = replace(sheet.skills.get(name, Skill(0)), ranks=value)
            if rating.details is not None:
                skill = rating_text.with_details(name, skill, rating.details)
            skills = {**sheet.skills, name: skill}
            self.sheet = replace(sheet, skills={key: it for key, it in skills.items() if it.ranks})
            self._last_skill = name
            return
        if rating.details and exact_trait(rating.details[0], sheet) != name:
            self.set_aside(rating.typed, Refusal(f"{name} takes nothing in brackets: `{name.lower()} {value}`."))
        if name == "Armor":
            self.sheet = replace(sheet, armor=value)
        elif not (self._in_tracker and rating.most == sheet.rating(name)):  # A tracker shows an unset Luck too.
            self.sheet = replace(sheet, attributes={**sheet.attributes, name: value})

    def _value(self, rating: Rating) -> int:
        name = rating.name
        if rating.sign and self.changing:
            ranks = {key: it.ranks for key, it in self.sheet.skills.items()}
            before = {**ATTRIBUTES, **self.sheet.attributes, **ranks, "Armor": self.sheet.armor}.get(name, 0)
            return before + int(f"{rating.sign[0]}{rating.value}")
        value, assumed = rating_text.value_of(rating)
        self.assume(assumed)
        if rating.most is not None and name == "Luck":
            self.spent = rating.most - rating.value
        return value
