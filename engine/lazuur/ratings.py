"""The dice that a roll's traits bring from the sheet."""

from collections.abc import Sequence

from engine.dice.part import Part
from engine.dice.phrase import Term
from engine.lazuur.sheet import ATTRIBUTE_NAMES, Sheet, Skill, find_specialization
from engine.lazuur.skills import ACTIVE_SKILLS, ATTRIBUTES, EVERYDAY_NAMES, OWN_ATTRIBUTE
from engine.lazuur.spec import resistance_parts
from engine.refusal import Refusal, Unreadable, listing
from engine.text import fold
from engine.traits import titled

SPECIALIZATION_BONUS = 2
RESISTING = frozenset({"Armor", "Resist", "Drain"})


def trait_parts(terms: Sequence[Term], sheet: Sheet) -> tuple[list[Part], str | None]:
    """The dice from the sheet, and the specialization that was named."""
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
    return _skill_parts(skills[0], ratings, sheet) if skills else (ratings, None)


def _check_replacement(terms: Sequence[Term], ratings: int) -> None:
    """`athletics using reaction` replaces the skill's attribute. Beside another, it might be added or replace it."""
    for term in terms:
        if term.joiner in ("using", "with") and term.name in ATTRIBUTES and ratings > 1:
            cause = (
                f"I cannot tell whether {term.name} is added, or replaces something. Name all that you roll, with +."
            )
            raise Refusal(cause, typed=f"{term.joiner} {term.name}", meant=[f"+ {term.name}"])


def _with_specialization(skills: list[Term], sheet: Sheet) -> list[Term]:
    """`close combat with blades` is one skill."""
    if len(skills) != 2 or skills[0].detail or skills[1].detail:
        return skills
    for skill, other in (skills, skills[::-1]):
        owners = (sheet.skills.get(skill.name), ACTIVE_SKILLS.get(skill.name))
        if any(owner and other.name in owner.specializations for owner in owners):
            return [skill._replace(detail=other.name)]
    return skills


def _skill_parts(term: Term, ratings: list[Part], sheet: Sheet) -> tuple[list[Part], str | None]:
    name, specialization = _skill_named(term, sheet)
    skill = sheet.skills.get(name, Skill(0))
    if attribute := ATTRIBUTE_NAMES.get(fold(term.detail)):
        ratings = [sheet.part(attribute), *ratings]
    elif term.detail:
        if specialization:
            raise Unreadable(f"{specialization} is itself a specialization. Write `{name} ({specialization})`.")
        detail = EVERYDAY_NAMES.get(fold(term.detail), term.detail) if name == "Stealth" else term.detail
        specialization = find_specialization(name, detail, skill.specializations)
    if not ratings:
        linked = skill.attribute or OWN_ATTRIBUTE.get(specialization or "") or ACTIVE_SKILLS[name].attribute
        ratings = [sheet.part(linked)]
    title = f"{name} ({specialization})" if specialization else name
    if not skill.ranks:
        return [*ratings, Part(-1, f"Defaulting on {title}")], specialization
    parts = [Part(skill.ranks, title, trait=True), *ratings]
    if specialization in skill.specializations:
        parts.append(Part(SPECIALIZATION_BONUS, "specialization"))
    return parts, specialization


def _skill_named(term: Term, sheet: Sheet) -> tuple[str, str | None]:
    """A specialization by itself stands for its skill too."""
    if not term.known or term.name in ACTIVE_SKILLS or term.name in sheet.skills:
        return titled(term.name), None
    owners = [name for name, skill in sheet.skills.items() if term.name in skill.specializations]
    owners = owners or [name for name, skill in ACTIVE_SKILLS.items() if term.name in skill.specializations]
    if len(owners) > 1:
        meant = [f"{owner} ({term.name})" for owner in owners]
        cause = f"{term.name} belongs to more than one skill."
        raise Refusal(cause, typed=term.name, meant=meant, hint=f"Name the skill too: `{meant[0]}`.")
    return owners[0], term.name
