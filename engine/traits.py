"""What every game's one-line sheet has in common."""

import re
from typing import TypeVar

from engine.fights.abilities import Ability
from engine.refusal import Refusal
from engine.text import clean, find_one, fold, plain, quote

SHEET_LENGTH = 4000
TRAITS = 100
NAME_LENGTH = 40
ABILITIES = 40
NOTES_LENGTH = 4000

CLAUSES = r'\[(?:(?i:note)[ :=]+"[^"\n]*"(?= ?[,;\]])|[^\[\]])*+\]'
"""Square brackets, in which only a quoted note may have more of them."""
ABILITY = re.compile(rf"\b(?:weapon|spell|feat|action)\b[^,;·\t\n\[\]]{{0,160}}({CLAUSES})", re.IGNORECASE)
"""An entry with clauses in square brackets, which only a game may take apart."""
UNPARTED = rf"\([^()]*\)|{CLAUSES}|(?<=\d),5(?!,?\d)"
"""A comma does not separate inside brackets, nor in `4,5d`."""
_ENTRY = re.compile(rf"(?:{UNPARTED}|[^,;])+")
_BULLET = re.compile(r"^(?:[-*•] )?")

A = TypeVar("A", bound=Ability)


def split_traits(text: str) -> list[str]:
    """The entries of a sheet, which commas, semicolons or new lines separate."""
    if len(text) > SHEET_LENGTH:
        raise Refusal(f"A sheet is at most {SHEET_LENGTH:,} characters long.")
    lines = (_BULLET.sub("", plain(line)) for line in text.splitlines())
    entries = (entry.strip(" .") for line in lines for entry in _ENTRY.findall(line))
    return list(filter(None, entries))


def read_notes(text: str) -> str:
    """Notes as they are kept: a line each, with no empty lines."""
    notes = "\n".join(filter(None, map(clean, text.splitlines())))
    if len(notes) > NOTES_LENGTH:
        raise Refusal(f"Notes are at most {NOTES_LENGTH:,} characters long, and these have {len(notes):,}.")
    return notes


def check_trait_count(count: int) -> None:
    if count > TRAITS:
        raise Refusal(f"A sheet holds at most {TRAITS} traits.")


def check_ability_count(count: int) -> None:
    if count > ABILITIES:
        raise Refusal(f"A sheet holds at most {ABILITIES} weapons, spells and other abilities.")


def without(kind: str, typed: str, abilities: tuple[A, ...]) -> tuple[A, ...] | None:
    """The abilities that `bow none` leaves, or for `none` alone those of other kinds. None if it removes nothing."""
    found = re.fullmatch(r"(?:(.+?)[ :=]+)?none", typed.strip(), re.IGNORECASE)
    if not found:
        return None
    if not found[1]:
        return tuple(ability for ability in abilities if ability.kind != kind)
    gone = find_one(found[1], (ability.name for ability in abilities), f"{kind} on the sheet", "")
    return tuple(ability for ability in abilities if fold(ability.name) != fold(gone))


def check_trait_name(name: str) -> None:
    if len(name) > NAME_LENGTH:
        raise Refusal(f"{quote(name)} is too long for a trait: keep it to {NAME_LENGTH} characters.")


def titled(name: str) -> str:
    """A name that a player made up, capitalised like the rule books' own."""
    initial = name[:1].upper()
    return clean(initial + name[1:]) if len(initial) == 1 else name  # ß would become SS.
