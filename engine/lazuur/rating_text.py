"""One rating as it is typed, `athletics 5 (climb)`, and the trait that it names."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.dice.phrase import NAME
from engine.lazuur.sheet import ATTRIBUTE_NAMES, BOOK_NAMES, Sheet, Skill, find_specialization
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.spec import KEYWORDS
from engine.lazuur.spellings import FROM_OTHER_GAMES, RATED, SHORT_FORMS, book_name
from engine.refusal import Refusal
from engine.sheets.reader import EVERYDAY_NUMBERS, NoTrait, Unknown, is_slip
from engine.text import could_be, fold, matches, nearest, quote
from engine.traits import check_trait_name, titled

# Names hold no digits here, so that `body4` reads as `body 4`.
RATING = re.compile(
    r"(?P<name>[^\W\d_][^\d()+=]{0,80}?) ?(?:\((?P<before>[^()]*)\))?[ :=]*(?P<sign>[+-] ?)?(?P<rating>\d{1,9})"
    r"(?: ?/ ?(?P<most>\d{1,9}))?(?![\w½/]|[.,]\d) ?(?P<after>(?:\([^()]*\) ?){0,2})"
)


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


def rating_of(found: re.Match[str]) -> Rating:
    brackets = re.findall(r"\(([^()]*)\)", found["after"])
    if found["before"] is not None:
        brackets.insert(0, found["before"])
    words = [word for word in map(str.strip, re.split("[,;]", ",".join(brackets))) if word]
    in_play = next((int(word) for word in words if re.fullmatch(r"\d{1,9}", word)), None)
    # Every specialization is worth +2, so a sheet that says so says nothing new.
    details = [re.sub(r"^\+2 |:? ?\+ ?2$", "", word) for word in words if not word.isdecimal()]
    named = list(filter(None, details)) if brackets and (details or not words) else None
    most = int(found["most"]) if found["most"] else None
    return Rating(found[0].strip(), found["name"], found["sign"] or "", int(found["rating"]), most, in_play, named)


def exact_trait(typed: str, sheet: Sheet) -> str | None:
    """The trait that the text names in full, by a short form, or as an activity."""
    key = fold(typed)
    own = next((name for name in sheet.skills if fold(name) == key), None)
    return own or SHORT_FORMS.get(key) or RATED.get(fold(book_name(typed) or ""))


def is_own_skill(entry: str) -> bool:
    """Whether the entry begins with a skill and its attribute, whatever its name: `spell lore 2 (logic)`."""
    found = RATING.match(entry)
    details = rating_of(found).details if found else None
    return bool(details and attribute_in(details[0]))


def find_trait(rating: Rating, sheet: Sheet, *, pasted: bool) -> str:
    """A trait of the rules or the sheet, or the name of a new skill that comes with its attribute."""
    typed, key = rating.name, fold(rating.name)
    name = exact_trait(typed, sheet)
    attribute = attribute_in(rating.details[0]) if rating.details else None
    if name and (not attribute or key == fold(name) or key in BOOK_NAMES):
        return name
    if name and pasted and name in ACTIVE_SKILLS and ACTIVE_SKILLS[name].attribute == attribute:
        return name
    if attribute:
        return own_skill_name(typed)
    if owners := skills_with(typed):
        raise Refusal(
            f"{book_name(typed)} is a specialization. Write `{owners[0].lower()} 5 ({fold(book_name(typed) or '')})`."
        )
    if key in FROM_OTHER_GAMES:
        raise Unknown(f"Lazuur has no {titled(key)}.", typed=typed, meant=[FROM_OTHER_GAMES[key]])
    named = {fold(name): name for name in sheet.skills} | RATED
    found = [] if key in EVERYDAY_NUMBERS else matches(typed, named)
    if len(found) > 1:
        raise could_be(typed, found)
    if found:
        return found[0]
    cause = f"{quote(typed)} is not a Lazuur trait."
    if is_slip(typed, named):
        raise Unknown(cause, typed=typed, meant=nearest(typed, named.values()))
    raise NoTrait(f"{cause} A skill of your own needs its attribute: `{key} 2 (intuition)`.")


def skills_with(specialization: str) -> list[str]:
    name = book_name(specialization)
    return [skill for skill, listed in ACTIVE_SKILLS.items() if name in listed.specializations]


def own_skill_name(typed: str) -> str:
    if fold(typed) in BOOK_NAMES:
        raise Refusal(f"{quote(typed)} already means something in a roll. Give the skill another name.")
    _check_own_name(typed)
    return titled(typed)


def with_details(name: str, skill: Skill, details: list[str]) -> Skill:
    """The skill with the attribute and the specializations that its brackets hold."""
    if details and name not in ACTIVE_SKILLS and (attribute := attribute_in(details[0])):
        skill, details = replace(skill, attribute=attribute), details[1:]
    elif details and name in ACTIVE_SKILLS and exact_trait(details[0], Sheet()) == ACTIVE_SKILLS[name].attribute:
        details = details[1:]
    named = {}
    for typed in details:
        _check_own_name(typed)
        if fold(typed) in ATTRIBUTE_NAMES:
            raise Refusal(f"Brackets after {name} hold specializations. To use {titled(typed)}, name it in the roll.")
        found = find_specialization(name, book_name(typed) or typed if name in skills_with(typed) else typed, ())
        named[fold(found)] = found
    return replace(skill, specializations=tuple(named.values()))


def attribute_in(typed: str) -> str | None:
    found = matches(typed, ATTRIBUTE_NAMES)
    name = found[0] if len(found) == 1 else SHORT_FORMS.get(fold(typed))
    return name if name in ATTRIBUTES else None


def _check_own_name(typed: str) -> None:
    check_trait_name(typed)
    if not re.fullmatch(NAME, typed) or fold(typed) in KEYWORDS:
        raise Refusal(f"A roll could not name {quote(typed)}. Use plain words, such as `ancient history`.")
