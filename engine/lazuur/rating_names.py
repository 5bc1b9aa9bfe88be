"""Which trait a rating on a sheet names."""

import re
from typing import NamedTuple

from engine.lazuur.rating_text import Rating, attribute_in, exact_trait, own_skill_name, skills_with
from engine.lazuur.sheet import BOOK_NAMES, Sheet
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES
from engine.lazuur.spellings import FROM_OTHER_GAMES, RATED, book_name
from engine.refusal import Refusal
from engine.sheets.reader import EVERYDAY_NUMBERS, NoTrait, Unknown, is_slip
from engine.text import could_be, fold, matches, nearest, quote
from engine.traits import titled

_KIND_OF_ARMOR = re.compile(r"(?:\S+ ){1,2}armou?r", re.IGNORECASE)
_KNOWLEDGE_LAST = re.compile(r"(.+) knowledge", re.IGNORECASE)


class Naming(NamedTuple):
    rating: Rating
    """Under its trait's proper name."""
    assumed: str = ""
    """What the reply must say of it."""


def name_rating(rating: Rating, sheet: Sheet, *, pasted: bool) -> Naming:
    """A pasted sheet is read more freely than a change, which would overwrite what was guessed at."""
    typed, details = rating.name, rating.details or []
    if details and fold(details[0]) == "knowledge":
        return name_knowledge(rating._replace(details=details[1:]))
    first, colon, second = map(str.strip, typed.partition(":"))
    if colon and (name := exact_trait(first, sheet)):
        if name in ATTRIBUTES:
            if not (exact_trait(second, sheet) or skills_with(second)):
                raise Unknown(f"I cannot read {quote(rating.typed)}. Write `{name.lower()} {rating.value}`.")
            return name_rating(rating._replace(name=second), sheet, pasted=pasted)
        if name == "Armor":
            return Naming(rating._replace(name=name, details=[second]))
        return _without_specialization(rating, name)
    if pasted and not details and not exact_trait(typed, sheet) and (guess := _guess(rating, sheet)):
        return guess
    name = _find_trait(rating, sheet, pasted=pasted)
    is_plain = fold(name).startswith(fold(typed)) or (exact_trait(typed, sheet) and not fold(typed).endswith("ing"))
    return Naming(rating._replace(name=name), "" if is_plain else f"Took {quote(typed)} as {name}.")


def name_knowledge(rating: Rating) -> Naming:
    """Knowledge of something that a roll can already name, such as Magic, is its Lore."""
    typed, details, assumed = rating.name, rating.details or [], []
    if fold(typed) in BOOK_NAMES:
        typed += " Lore"
        assumed.append(f"Took knowledge of {rating.name} as {titled(typed)}.")
    name = own_skill_name(typed)
    if not (details and attribute_in(details[0])):
        details = ["Intuition", *details]
        assumed.append(f"Linked {name} to Intuition.")
    return Naming(rating._replace(name=name, details=details), " ".join(assumed))


def name_weapon_skill(rating: Rating, attribute: str) -> Naming:
    """`archery 5`, on a sheet with `weapon bow 4P (archery)`."""
    assumed = f"Took {quote(rating.typed)} as a skill linked to {attribute}, since an attack uses it."
    return Naming(rating._replace(name=own_skill_name(rating.name), details=[attribute]), assumed)


def _without_specialization(rating: Rating, skill: str) -> Naming:
    assumed = f"Took {quote(rating.typed)} as {skill} {rating.value}, with no specialization."
    return Naming(rating._replace(name=skill), assumed)


def _guess(rating: Rating, sheet: Sheet) -> Naming | None:
    """`Climbing 3`, `Leather armor 2` and `Alcohol knowledge 2`."""
    owners = skills_with(rating.name)
    if len(owners) == 1 and (owners[0] not in sheet.skills or sheet.skills[owners[0]].ranks == rating.value):
        return _without_specialization(rating, owners[0])
    if _KIND_OF_ARMOR.fullmatch(rating.name):
        return Naming(rating._replace(name="Armor", details=[rating.name]))
    if found := _KNOWLEDGE_LAST.fullmatch(rating.name):
        return name_knowledge(rating._replace(name=found[1]))
    return None


def _find_trait(rating: Rating, sheet: Sheet, *, pasted: bool) -> str:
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
        special, skill = book_name(typed) or typed, owners[0].lower()
        raise Refusal(
            f"{special} is a specialization, and uses the ranks of {' or '.join(owners)}. "
            f"Write `{skill} {rating.sign}{rating.value}`, or `{skill} 5 ({fold(special)})` to specialize."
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
