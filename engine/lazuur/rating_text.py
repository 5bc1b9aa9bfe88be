"""One rating as it is typed, `athletics 5 (climb)`, and what its brackets hold."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.dice.phrase import NAME
from engine.lazuur.sheet import ATTRIBUTE_NAMES, BOOK_NAMES, Sheet, Skill, find_specialization
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.spec import KEYWORDS
from engine.lazuur.spellings import RATED, SHORT_FORMS, book_name
from engine.refusal import Refusal
from engine.text import fold, matches, quote
from engine.traits import check_trait_name, titled

# Names hold no digits here, so that `body4` reads as `body 4`.
RATING = re.compile(
    r"(?P<name>[^\W\d_][^\d()+=]{0,80}?) ?(?:\((?P<before>[^()]*)\))?[ :=]*(?P<sign>[+-] ?)?(?P<rating>\d{1,9})"
    r"(?: ?/ ?(?P<most>\d{1,9}))?(?![\w½/]|[.,]\d) ?(?:(?i:ranks?|dice|points?)\b ?)?(?P<after>(?:\([^()]*\) ?){0,2})"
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


def value_of(rating: Rating) -> tuple[int, str]:
    """What a rating comes to, and what was assumed if it has two numbers."""
    name = rating.name
    if rating.most is not None and name == "Luck":
        if rating.value > rating.most:
            raise Refusal(f"Luck is what is left, then its maximum: `luck {rating.most}/{rating.value}`.")
        return rating.most, f"Took Luck as {rating.most}, with {rating.value} left."
    value = -rating.value if rating.sign == "-" else rating.value  # With a space after it, a dash only separates.
    if rating.in_play is None and rating.most is None:
        return value, ""
    if rating.in_play is not None and not rating.details:
        value = rating.in_play
    return value, f"Took {quote(rating.typed)} as {name} {value}."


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
