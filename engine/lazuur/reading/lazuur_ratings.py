"""The ways in which sheets spell Lazuur's traits."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from engine.lazuur.avatar import (
    ACTIVE_SKILLS,
    ATTRIBUTE_NAMES,
    ATTRIBUTES,
    BOOK_NAMES,
    Defence,
    Sheet,
    Size,
    Skill,
    by_folded_name,
    find_specialization,
)
from engine.lazuur.pools import KEYWORDS
from engine.reading.rolls.phrase import NAME
from engine.reading.sheets.trait_reader import EVERYDAY_NUMBERS, NoTrait, Question, Unknown, is_slip
from engine.refusal import Refusal
from engine.text import could_be, fold, matches, nearest, quote
from engine.traits import check_trait_name, titled

RATED = by_folded_name([*ATTRIBUTES, "Armor", *ACTIVE_SKILLS])
"""The traits that take a number."""

SHORT_FORMS = {
    **{name[0].lower(): name for name in ATTRIBUTES if name != "Luck"},
    **{name[:3].lower(): name for name in (*ATTRIBUTES, "Armor")},
    "agl": "Agility",
    "lck": "Luck",
    "chr": "Charisma",
    "wp": "Willpower",
    "will power": "Willpower",
}
"""As stat blocks head their columns. L is Logic."""


FROM_OTHER_GAMES = {
    **dict.fromkeys(("edge", "edg"), "Luck"),
    **dict.fromkeys(("dexterity", "dex", "quickness"), "Agility"),
    **dict.fromkeys(("constitution", "toughness"), "Body"),
    "intelligence": "Logic",
    "wisdom": "Intuition",
    "spellcasting": "Sorcery",
    "summoning": "Conjure",
    "melee": "Close Combat",
}

RACES: dict[str, Size] = {
    "karboten": "small",
    "tinker gnome": "small",
    "lion centaur": "large",
    "ani yuniwa": "large",
    "ani yunwiya": "large",
}

QUALITIES: dict[str, dict[str, Any]] = {
    **{name: {"size": size} for name, size in {**RACES, "small": "small", "large": "large"}.items()},
    **{f"size {name}": {"size": size} for name, size in {**RACES, "medium": "normal"}.items()},
    **{f"size {size}": {"size": size} for size in get_args(Size)},
    **{name: {"slow_healing": True} for name in ("slow healing", "mage")},
    **{name: {"rapid_healing": True} for name in ("rapid healing", "quick healing")},
    "normal healing": {"slow_healing": False, "rapid_healing": False},
    **{f"drain {fold(attribute)}": {"drain": attribute} for attribute in ATTRIBUTES},
    **{f"{word} {way}": {"defence": way} for word in ("defend", "defence", "defense") for way in get_args(Defence)},
    "defend best": {"defence": None},
}
"""Each with the fields of the sheet that it sets."""


def book_name(typed: str) -> str | None:
    """The rules' name for a trait or a specialization, from that name or a form such as `Conjuring` or `Swimming`."""
    key = fold(typed)
    stems = [key]
    if key.endswith("ing"):
        stems += [key[:-3], key[:-3] + "e", key[:-4]]
    if key.endswith("ion"):
        stems += [key[:-3], key[:-3] + "e"]
    return next((BOOK_NAMES[stem] for stem in stems if stem in BOOK_NAMES), None)


# Names hold no digits here, so that `body4` reads as `body 4`.
RATING = re.compile(
    r"(?P<name>[^\W\d_][^\d()+=]{0,80}?) ?(?:\((?P<before>[^()]*)\))?[ :=]*(?P<sign>[+-] ?)?(?P<rating>\d{1,9})"
    r"(?: ?/ ?(?P<most>\d{1,9}))?(?![\w½/]|[.,]\d) ?(?:(?i:ranks?|dice|points?)\b ?)?(?P<after>(?:\([^()]*\) ?){0,2})"
)


_FIRST_FIGURE, _IN_BRACKETS = "The first figure", "The one in brackets"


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


def value_of(rating: Rating, answers: Collection[str]) -> tuple[int, str]:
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
    is_specialized = name not in (*ATTRIBUTES, "Armor") and not all(map(attribute_in, rating.details or ()))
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


_KIND_OF_ARMOR = re.compile(r"(?:\S+ ){1,2}armou?r", re.IGNORECASE)


class Naming(NamedTuple):
    rating: Rating
    """Under its trait's proper name."""
    assumed: str = ""
    """What the reply must say of it."""
    is_implied: bool = False
    """It is a specialization's rating, which stands for its skill's."""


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
        return Naming(rating._replace(name=name), is_implied=True)
    if pasted and not details and _KIND_OF_ARMOR.fullmatch(typed) and not exact_trait(typed, sheet):
        return Naming(rating._replace(name="Armor", details=[typed]))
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
    is_initial = pasted and len(key) < 3  # In a stat block, `E` and `P` are other games' columns.
    found = [] if is_initial or key in EVERYDAY_NUMBERS else matches(typed, named)
    if len(found) > 1:
        raise could_be(typed, found)
    if found:
        return found[0]
    cause = f"{quote(typed)} is not a Lazuur trait."
    if is_slip(typed, named):
        raise Unknown(cause, typed=typed, meant=nearest(typed, named.values()))
    raise NoTrait(f"{cause} A skill of your own needs its attribute: `{key} 2 (intuition)`.")
