"""Reading a Test: `5d boon`, `perception + 2`, `athletics (acrobatics) + reaction need 1`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from engine.dice import budget
from engine.dice.scores import Part
from engine.lazuur.avatar import (
    ACTIVE_SKILLS,
    ATTRIBUTE_NAMES,
    ATTRIBUTES,
    EVERYDAY_NAMES,
    Sheet,
    Skill,
    find_specialization,
    owners_of,
    trait_names,
)
from engine.lazuur.pools import KEYWORDS, RollSpec, resistance_parts, skill_test
from engine.reading.rolls.labels import Doubt, not_prose, unknown_name
from engine.reading.rolls.phrase import Phrase, Term, opens_with_sign, read_phrase, remembered, takes_wounds
from engine.refusal import NeedsSheet, Refusal, Unreadable, listing
from engine.text import fold, near_miss, plain, quote
from engine.traits import titled

RESISTING = frozenset({"Armor", "Resist", "Drain"})

_KEYWORDS = KEYWORDS | {"ap": True}


@remembered
def read_test(text: str, sheet: Sheet | None) -> tuple[RollSpec, str]:
    """The Test, and whatever text follows it."""
    names = {**EVERYDAY_NAMES, **trait_names(sheet)}
    phrase = read_phrase(text, names, _KEYWORDS)
    numbers, named, keywords = _numbers(phrase), [term for term in phrase.terms if term.name], phrase.keywords
    wounds = takes_wounds(keywords, sheet_test=bool(named), has_sheet=sheet is not None)
    boons, banes, need = _asked_for("boon", phrase), _asked_for("bane", phrase), keywords.get("need")
    budget.check_need(need or 0, budget.POOL)
    if "ap" in keywords and not any(term.name in ("Armor", "Resist") for term in named):
        raise Refusal("`ap` pierces Armor, and this roll has none. Try `resist ap 2`.")
    if not named:
        _check_bare(text, phrase)
        return RollSpec(numbers, "bare", wounds, boons, banes, need), phrase.rest
    _check_names(named, names)
    if sheet is None:
        raise NeedsSheet(f"{named[0].name} is read from a sheet.")
    test = _trait_test(named, sheet)
    if pierced := min(keywords.get("ap", 0), sheet.armor):
        numbers.insert(0, Part(-pierced, "AP"))
    if named[-1].name == "Stealth" and not test.specialization and fold(phrase.rest) in EVERYDAY_NAMES:
        raise not_prose(text, phrase.rest, Doubt("Hiding is Sneak, a specialization of Stealth.", [" with Sneak"]))
    resisting = any(term.name in RESISTING for term in named)
    if resisting and "wounds" in keywords:
        raise Refusal("Wounds never count against a resistance test. Leave `wounds` out.")
    unranked = "".join(term.name for term in named if not term.known)
    test = test.plus(RollSpec(numbers, "bare", boons=boons, banes=banes))
    test = test._replace(kind="sheet", wounds=wounds, need=need, unranked=unranked)
    if resisting:
        test = test._replace(kind="resistance", wounds=False)
    if any(term.name == "Drain" for term in named):
        test = test._replace(purpose="drain")
    return test, phrase.rest


@lru_cache(maxsize=256)
def read_modifier(text: str | None) -> RollSpec:
    """Dice to add to a test that the bot puts together, perhaps with Boon or Bane: `-3`, `+2 boon`."""
    text = plain(text or "")
    try:
        phrase = read_phrase(f"{text} +0".lstrip(), {}, {"boon": False, "bane": False})
        readable = not phrase.rest and all(not term.name and term.die in ("", "d") for term in phrase.terms)
        parts = [part._replace(name=part.name or "modifier") for part in _numbers(phrase) if part.amount]
    except Unreadable:
        readable = False
    if not readable:
        raise Refusal(f"{quote(text)} is not a Lazuur modifier. Give whole dice, such as `-3` or `+2 boon`.")
    return RollSpec(parts, "bare", False, _asked_for("boon", phrase), _asked_for("bane", phrase))


def _asked_for(favour: str, phrase: Phrase) -> list[str]:
    """The reasons for a Boon or a Bane so far: an empty one if it was simply asked for."""
    return [""] if favour in phrase.keywords else []


def _numbers(phrase: Phrase) -> list[Part]:
    parts = []
    for term in phrase.terms:
        if term.die not in ("", "d", "d6"):
            raise Unreadable("Lazuur rolls only six-sided dice: `5d`.")
        if term.halves % 2:
            raise Unreadable("Lazuur has no half dice. Try `4d` or `5d`.")
        if not term.name:
            parts.append(Part(term.sign * term.halves // 2, term.note))
    if not any(term.die == "d6" for term in phrase.terms) or phrase.keywords.keys() - {"need"}:
        budget.check_pool(sum([part.amount for part in parts]))
    return parts


def _check_bare(text: str, phrase: Phrase) -> None:
    dice = {term.die for term in phrase.terms}
    if "d6" in dice and not phrase.keywords.keys() - {"need"}:
        raise Unreadable("`5d6` adds its dice up, and `5d` counts hits. Use one kind in a roll.")
    if dice == {""} and opens_with_sign(text):
        raise Unreadable(f"{quote(text)} is a modifier with no pool. Try `5d+2`.")


def _check_names(terms: Sequence[Term], names: Mapping[str, str]) -> None:
    """An unknown word is an unranked skill only beside an attribute, and only if it is no misspelling."""
    linked = any(term.name in ATTRIBUTES or fold(term.detail) in ATTRIBUTE_NAMES for term in terms)
    for term in terms:
        name = term.name
        if not term.known and (not linked or near_miss(name, [*names, *KEYWORDS]) or _inflects(name, names)):
            unranked = f"an unranked skill with its attribute (`{name[:30]} + intuition`)"
            hint = f"Roll dice (`5d`), a trait (`perception`), or {unranked}."
            raise unknown_name(name, names, [*names.values(), *KEYWORDS], "a Lazuur trait", hint)
        if not term.known and not ATTRIBUTE_NAMES.keys().isdisjoint(fold(name).split()):
            joined = " ".join(f"+ {word}" if fold(word) in ATTRIBUTE_NAMES else word for word in name.split())
            cause = f"{quote(name)} holds an attribute, so I cannot tell whether it is one skill."
            raise Unreadable(cause, typed=name, meant=[joined], hint="Put the skill on the sheet, or use +.")
        if term.sign < 0:
            raise Unreadable(f"{titled(name)} cannot be subtracted. Subtract dice instead: `perception - 2`.")


def _inflects(typed: str, names: Mapping[str, str]) -> bool:
    """`healing`, `riding` and `swimming` are meant as the skills that they come from."""
    stem = fold(typed).removesuffix("ing")
    return stem != fold(typed) and any(form in names for form in (stem, stem + "e", stem[:-1]))


# The dice that come from the sheet


def _trait_test(terms: Sequence[Term], sheet: Sheet) -> RollSpec:
    ratings: list[Part] = []
    skills: list[Term] = []
    for term in terms:
        if term.name not in ATTRIBUTES and term.name not in RESISTING:
            skills.append(term)
        elif term.detail:
            raise Unreadable(f"{term.name} has no specializations. For a label, write `{term.name} # {term.detail}`.")
        elif term.name == "Armor":
            ratings.append(Part(sheet.armor, "Armor", trait=True))
        elif term.name in RESISTING:
            ratings += resistance_parts(sheet, "armor" if term.name == "Resist" else "drain")
        else:
            ratings.append(sheet.part(term.name))
    _check_replacement(terms, len(terms) - len(skills))
    skills = _with_specialization(skills, sheet)
    if len(skills) > 1:
        raise Unreadable(f"A test takes one skill, not {listing((titled(term.name) for term in skills), 'and')}.")
    return _skill_test(skills[0], ratings, sheet) if skills else RollSpec(ratings, "sheet")


def _check_replacement(terms: Sequence[Term], ratings: int) -> None:
    """`athletics using reaction` replaces the skill's attribute. Beside another, it might be added or replace it."""
    for term in terms:
        if term.joiner in ("using", "with") and term.name in ATTRIBUTES and ratings > 1:
            name = term.name
            cause = f"I cannot tell whether {name} is added, or replaces something. Name all that you roll, with +."
            raise Refusal(cause, typed=f"{term.joiner} {name}", meant=[f"+ {name}"])


def _with_specialization(skills: list[Term], sheet: Sheet) -> list[Term]:
    """`close combat with blades` is one skill."""
    if len(skills) != 2 or skills[0].detail or skills[1].detail:
        return skills
    for skill, other in (skills, skills[::-1]):
        owners = (sheet.skills.get(skill.name), ACTIVE_SKILLS.get(skill.name))
        if any(owner and other.name in owner.specializations for owner in owners):
            return [skill._replace(detail=other.name)]
    return skills


def _skill_test(term: Term, ratings: list[Part], sheet: Sheet) -> RollSpec:
    name, specialization = _skill_named(term, sheet)
    skill = sheet.skills.get(name, Skill(0))
    if attribute := ATTRIBUTE_NAMES.get(fold(term.detail)):
        ratings = [sheet.part(attribute), *ratings]
    elif term.detail:
        if specialization:
            raise Unreadable(f"{specialization} is itself a specialization. Write `{name} ({specialization})`.")
        detail = EVERYDAY_NAMES.get(fold(term.detail), term.detail) if name == "Stealth" else term.detail
        specialization = find_specialization(name, detail, skill.specializations)
    return skill_test(sheet, name, specialization, ratings)


def _skill_named(term: Term, sheet: Sheet) -> tuple[str, str]:
    """A specialization by itself stands for its skill too."""
    if not term.known or term.name in ACTIVE_SKILLS or term.name in sheet.skills:
        return titled(term.name), ""
    owners = owners_of(term.name, sheet)
    if len(owners) > 1:
        meant = [f"{owner} ({term.name})" for owner in owners]
        cause = f"{term.name} belongs to more than one skill."
        raise Refusal(cause, typed=term.name, meant=meant, hint=f"Name the skill too: `{meant[0]}`.")
    return owners[0], term.name
