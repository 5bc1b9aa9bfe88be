"""Lazuur's attributes, Armor and skills as sheets give them: which trait a rating is for, and what it comes to."""

import re
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from engine.lazuur.avatar import (
    ACTIVE_SKILLS,
    ATTRIBUTE_NAMES,
    ATTRIBUTES,
    BOOK_NAMES,
    HIGHEST_RATING,
    Sheet,
    Skill,
    by_folded_name,
    find_specialization,
)
from engine.lazuur.pools import KEYWORDS
from engine.reading.rolls.phrase import NAME
from engine.reading.sheets.sheet_entries import RATED_SECTIONS, Question, Section
from engine.reading.sheets.trait_reader import EVERYDAY_NUMBERS, NoTrait, TraitReader, Unknown, is_slip
from engine.refusal import Refusal
from engine.text import could_be, fold, matches, nearest, quote
from engine.traits import check_trait_name, titled

RATED = by_folded_name([*ATTRIBUTES, "Armor", *ACTIVE_SKILLS])
"""The traits that take a number."""

_SHORT_FORMS = {
    **{name[0].lower(): name for name in ATTRIBUTES if name != "Luck"},
    **{name[:3].lower(): name for name in (*ATTRIBUTES, "Armor")},
    "agl": "Agility",
    "lck": "Luck",
    "chr": "Charisma",
    "wp": "Willpower",
    "will power": "Willpower",
}
"""As stat blocks head their columns. L is Logic."""

_FROM_OTHER_GAMES = {
    **dict.fromkeys(("edge", "edg"), "Luck"),
    **dict.fromkeys(("dexterity", "dex", "quickness"), "Agility"),
    **dict.fromkeys(("constitution", "toughness"), "Body"),
    "intelligence": "Logic",
    "wisdom": "Intuition",
    "spellcasting": "Sorcery",
    "summoning": "Conjure",
    "melee": "Close Combat",
}


# Names hold no digits here, so that `body4` reads as `body 4`.
RATING = re.compile(
    r"(?P<name>[^\W\d_][^\d()+=]{0,80}?) ?(?:\((?P<before>[^()]*)\))?[ :=]*(?P<sign>[+-] ?)?(?P<rating>\d{1,9})"
    r"(?: ?/ ?(?P<most>\d{1,9}))?(?![\w½/]|[.,]\d) ?(?:(?i:ranks?|dice|points?)\b ?)?(?P<after>(?:\([^()]*\) ?){0,2})"
)

_KIND_OF_ARMOR = re.compile(r"(?:\S+ ){1,2}armou?r", re.IGNORECASE)
_FIRST_FIGURE, _IN_BRACKETS = "The first figure", "The one in brackets"


def book_name(typed: str) -> str | None:
    """The rules' name for a trait or a specialization, from that name or a form such as `Conjuring` or `Swimming`."""
    key = fold(typed)
    stems = [key]
    if key.endswith("ing"):
        stems += [key[:-3], key[:-3] + "e", key[:-4]]
    if key.endswith("ion"):
        stems += [key[:-3], key[:-3] + "e"]
    return next((BOOK_NAMES[stem] for stem in stems if stem in BOOK_NAMES), None)


class Rating(NamedTuple):
    typed: str
    name: str
    sign: str
    value: int
    most: int | None
    """After a slash."""
    in_play: int | None
    """A number in brackets."""
    details: list[str] | None
    """The words in brackets, or None for no brackets."""
    assumed: str = ""
    """What the reply must say of how its name was taken."""
    is_implied: bool = False
    """It is a specialization's rating, which stands for its skill's."""


def rating_of(found: re.Match[str]) -> Rating:
    brackets = re.findall(r"\(([^()]*)\)", found["after"])
    if found["before"] is not None:
        brackets.insert(0, found["before"])
    words = [word for word in map(str.strip, re.split("[,;]", ",".join(brackets))) if word]
    in_play = next((int(word) for word in words if re.fullmatch(r"\d{1,9}", word)), None)
    # Every specialization is worth +2, so a sheet that says so says nothing new.
    details = [re.sub(r"^\+2 |:? ?\+ ?2$", "", word) for word in words if not word.isdecimal()]
    only_numbers = words and not details
    named = list(filter(None, details)) if brackets and not only_numbers else None
    most = int(found["most"]) if found["most"] else None
    return Rating(found[0].strip(), found["name"], found["sign"] or "", int(found["rating"]), most, in_play, named)


def _value_of(rating: Rating, answers: Collection[str]) -> tuple[int, str]:
    """What a rating comes to, and what was assumed if it has two numbers."""
    name, typed = rating.name, quote(rating.typed)
    if rating.most is not None:
        if name != "Luck":
            raise NoTrait(f"{typed} has two numbers. Give one.")
        if rating.value > rating.most:
            raise Refusal(f"Luck is what is left, then its maximum: `luck {rating.most}/{rating.value}`.")
        return rating.most, f"Took Luck as {rating.most}, with {rating.value} left."
    value = -rating.value if rating.sign == "-" else rating.value  # With a space after it, a dash only separates.
    if rating.in_play is None:
        return value, ""
    is_specialized = name not in (*ATTRIBUTES, "Armor") and not all(map(_attribute_in, rating.details or ()))
    if is_specialized and rating.in_play == value + 2 and _IN_BRACKETS not in answers:
        if _FIRST_FIGURE not in answers:
            cause = f"Which is the rating in {typed}? The figure in brackets may count the specialization's +2."
            raise Question(cause, _FIRST_FIGURE, _IN_BRACKETS)
        return value, f"Took {typed} as {name} {value}, since its specialization adds the 2."
    return rating.in_play, f"Took {typed} as {name} {rating.in_play}."


def exact_trait(typed: str, sheet: Sheet) -> str | None:
    """The trait that the text names in full, by a short form, or as an activity."""
    key = fold(typed)
    own = next((name for name in sheet.skills if fold(name) == key), None)
    return own or _SHORT_FORMS.get(key) or RATED.get(fold(book_name(typed) or ""))


def is_own_skill(entry: str) -> bool:
    """Whether the entry begins with a skill and its attribute, whatever its name: `spell lore 2 (logic)`."""
    found = RATING.match(entry)
    details = rating_of(found).details if found else None
    return bool(details and _attribute_in(details[0]))


def _skills_with(specialization: str) -> list[str]:
    name = book_name(specialization)
    return [skill for skill, listed in ACTIVE_SKILLS.items() if name in listed.specializations]


def _name_knowledge(rating: Rating) -> Rating:
    """Knowledge of something that a roll can already name, such as Magic, is its Lore."""
    typed, details, assumed = rating.name, rating.details or [], []
    if fold(typed) in BOOK_NAMES:
        typed += " Lore"
        assumed.append(f"Took knowledge of {rating.name} as {titled(typed)}.")
    name = _own_skill_name(typed)
    if not (details and _attribute_in(details[0])):
        details = ["Intuition", *details]
        assumed.append(f"Linked {name} to Intuition.")
    return rating._replace(name=name, details=details, assumed=" ".join(assumed))


def _own_skill_name(typed: str) -> str:
    if fold(typed) in BOOK_NAMES:
        raise Refusal(f"{quote(typed)} already means something in a roll. Give the skill another name.")
    _check_own_name(typed)
    return titled(typed)


def _with_details(name: str, skill: Skill, details: list[str]) -> Skill:
    """The skill with the attribute and the specializations that its brackets hold."""
    if details and name not in ACTIVE_SKILLS and (attribute := _attribute_in(details[0])):
        skill, details = replace(skill, attribute=attribute), details[1:]
    elif details and name in ACTIVE_SKILLS and exact_trait(details[0], Sheet()) == ACTIVE_SKILLS[name].attribute:
        details = details[1:]
    named = {}
    for typed in details:
        _check_own_name(typed)
        if fold(typed) in ATTRIBUTE_NAMES:
            raise Refusal(f"Brackets after {name} hold specializations. To use {titled(typed)}, name it in the roll.")
        listed = book_name(typed) if name in _skills_with(typed) else None
        found = find_specialization(name, listed or typed, ())
        named[fold(found)] = found
    return replace(skill, specializations=tuple(named.values()))


def _attribute_in(typed: str) -> str | None:
    found = matches(typed, ATTRIBUTE_NAMES)
    name = found[0] if len(found) == 1 else _SHORT_FORMS.get(fold(typed))
    return name if name in ATTRIBUTES else None


def _check_own_name(typed: str) -> None:
    check_trait_name(typed)
    if not re.fullmatch(NAME, typed) or fold(typed) in KEYWORDS:
        raise Refusal(f"A roll could not name {quote(typed)}. Use plain words, such as `ancient history`.")


class RatingReader(TraitReader[Sheet]):
    """The part of a LazuurReader that takes attributes, Armor and skills."""

    NAMES = frozenset([*RATED, *_SHORT_FORMS])
    ATTRIBUTES = frozenset(name for name, trait in (RATED | _SHORT_FORMS).items() if trait in ATTRIBUTES)
    blank = Sheet()

    def __init__(self, base: Sheet | None = None) -> None:
        super().__init__(base)
        self._weapon_skills: dict[str, str] = {}
        self._implied: dict[str, tuple[Rating, ...]] = {}
        """The skills that only their specializations rate, each with those."""
        self._in_tracker = False
        """Whether a printed tracker has begun."""

    def take(self, rating: Rating, section: Section, *, is_knowledge: bool) -> None:
        rating = _name_knowledge(rating) if is_knowledge else self._named(rating, section)
        is_worn = rating.name == "Armor" and section in ("gear", "weapons")
        if section not in RATED_SECTIONS and not is_worn:
            raise NoTrait(f"{quote(rating.typed)} is not under a heading of traits.")
        self.assume(rating.assumed)
        self._rate(self._highest_implied(rating) if rating.is_implied else rating)

    # Which trait it is

    def _named(self, rating: Rating, section: Section) -> Rating:
        """The rating under its trait's proper name."""
        trait = exact_trait(rating.name, self.sheet)
        if section == "knowledge" and not trait:
            return _name_knowledge(rating)
        if section == "knowledge" and (trait in ACTIVE_SKILLS or trait == "Magic"):
            raise NoTrait(f"{quote(rating.typed)} may be {trait}, or knowledge of it. Put it before the knowledge.")
        if trait or rating.details:
            return self._by_its_words(rating)
        attribute = self._weapon_skills.get(fold(rating.name))  # `archery 5`, beside `weapon bow 4P (archery)`.
        if attribute and not (book_name(rating.name) or is_slip(rating.name, RATED)):
            assumed = f"Took {quote(rating.typed)} as a skill linked to {attribute}, since an attack uses it."
            return rating._replace(name=_own_skill_name(rating.name), details=[attribute], assumed=assumed)
        owners = _skills_with(rating.name)
        if self.pasted and len(owners) == 1:
            return rating._replace(name=owners[0], is_implied=True)
        return self._by_its_words(rating)

    def _by_its_words(self, rating: Rating) -> Rating:
        """A pasted sheet is read more freely than a change, which would overwrite what was guessed at."""
        typed, details = rating.name, rating.details or []
        if details and fold(details[0]) == "knowledge":
            return _name_knowledge(rating._replace(details=details[1:]))
        first, colon, second = map(str.strip, typed.partition(":"))
        if colon and (name := exact_trait(first, self.sheet)):
            if name in ATTRIBUTES:
                if not (exact_trait(second, self.sheet) or _skills_with(second)):
                    raise Unknown(f"I cannot read {quote(rating.typed)}. Write `{name.lower()} {rating.value}`.")
                return self._by_its_words(rating._replace(name=second))
            if name == "Armor":
                return rating._replace(name=name, details=[second])
            return rating._replace(name=name, is_implied=True)
        exact = exact_trait(typed, self.sheet)
        if self.pasted and not (details or exact) and _KIND_OF_ARMOR.fullmatch(typed):
            return rating._replace(name="Armor", details=[typed])
        name = self._find_trait(rating)
        is_plain = fold(name).startswith(fold(typed)) or (exact and not fold(typed).endswith("ing"))
        return rating._replace(name=name, assumed="" if is_plain else f"Took {quote(typed)} as {name}.")

    def _find_trait(self, rating: Rating) -> str:
        """A trait of the rules or the sheet, or the name of a new skill that comes with its attribute."""
        typed, key = rating.name, fold(rating.name)
        name = exact_trait(typed, self.sheet)
        attribute = _attribute_in(rating.details[0]) if rating.details else None
        if name and (not attribute or key == fold(name) or key in BOOK_NAMES):
            return name
        if name and self.pasted and name in ACTIVE_SKILLS and ACTIVE_SKILLS[name].attribute == attribute:
            return name
        if attribute:
            return _own_skill_name(typed)
        if owners := _skills_with(typed):
            special, skill = book_name(typed) or typed, owners[0].lower()
            raise Refusal(
                f"{special} is a specialization, and uses the ranks of {' or '.join(owners)}. "
                f"Write `{skill} {rating.sign}{rating.value}`, or `{skill} 5 ({fold(special)})` to specialize."
            )
        if key in _FROM_OTHER_GAMES:
            raise Unknown(f"Lazuur has no {titled(key)}.", typed=typed, meant=[_FROM_OTHER_GAMES[key]])
        named = {fold(name): name for name in self.sheet.skills} | RATED
        is_initial = self.pasted and len(key) < 3  # In a stat block, `E` and `P` are other games' columns.
        found = [] if is_initial or key in EVERYDAY_NUMBERS else matches(typed, named)
        if len(found) > 1:
            raise could_be(typed, found)
        if found:
            return found[0]
        cause = f"{quote(typed)} is not a Lazuur trait."
        if is_slip(typed, named):
            raise Unknown(cause, typed=typed, meant=nearest(typed, named.values()))
        raise NoTrait(f"{cause} A skill of your own needs its attribute: `{key} 2 (intuition)`.")

    # What it comes to

    def _highest_implied(self, rating: Rating) -> Rating:
        """A skill may be rated by one of its specializations. Of several, the highest counts."""
        name = rating.name
        skill = self.sheet.skills.get(name)
        if skill and name not in self._implied and not self.changing and skill.ranks != rating.value:
            raise Refusal(
                f"{quote(rating.typed)} is a specialization, and uses the ranks of {name}. "
                f"Write `{name.lower()} {skill.ranks}`, with any specialization in brackets."
            )
        ratings = (*self._implied.get(name, ()), rating)
        if name in self._implied:
            self._given = {key: value for key, value in self._given.items() if key != name}
        self._implied = {**self._implied, name: ratings}
        return max(ratings, key=lambda rating: _value_of(rating, self.answers)[0])

    def _rate(self, rating: Rating) -> None:
        name, sheet = rating.name, self.sheet
        value = self._value(rating)
        if not 0 <= value <= HIGHEST_RATING:
            raise Refusal(f"{name} goes from 0 to {HIGHEST_RATING}, and that would make it {value}.")
        if name == "Body" and not value:
            raise Refusal("Body is at least 1: it is the length of the Overflow track.")
        self.give(name, value)
        is_doubtful = rating.assumed or rating.is_implied or rating.sign.startswith("+")
        self.evidence += 1 if is_doubtful else 2
        if name != "Armor" and name not in ATTRIBUTES:
            skill = replace(sheet.skills.get(name, Skill(0)), ranks=value)
            if rating.details is not None:
                skill = _with_details(name, skill, rating.details)
            skills = {**sheet.skills, name: skill}
            self.change(skills={key: kept for key, kept in skills.items() if kept.ranks})
            return
        if rating.details and exact_trait(rating.details[0], sheet) != name:
            refusal = Refusal(f"{name} takes nothing in brackets: `{name.lower()} {value}`.")
            self.set_aside(rating.typed, refusal, unread=" ".join(rating.details))
        if name == "Armor":
            self.change(armor=value)
        elif not (self._in_tracker and rating.most == sheet.rating(name)):  # A tracker shows an unset Luck too.
            self.change(attributes={**sheet.attributes, name: value})

    def _value(self, rating: Rating) -> int:
        name = rating.name
        if rating.sign and self.changing:
            ranks = {key: skill.ranks for key, skill in self.sheet.skills.items()}
            before = {**ATTRIBUTES, **self.sheet.attributes, **ranks, "Armor": self.sheet.armor}.get(name, 0)
            return before + int(f"{rating.sign[0]}{rating.value}")
        value, assumed = _value_of(rating, self.answers)
        self.assume(assumed)
        if rating.most is not None:
            self.spent = rating.most - rating.value
        return value
