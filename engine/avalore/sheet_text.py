"""A sheet as one line of text: `dex 2, stealth 1, hp 20, armour light, shield small, weapon whip`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from engine.avalore.equipment import UNARMED, WEAPONS, ArmourKind, ShieldKind, find_weapon
from engine.avalore.sheet import SPELLINGS, TRAITS, Sheet
from engine.refusal import Refusal, listing
from engine.text import fold, matches, nearest, only_match, quote
from engine.traits import note_given, split_traits

HIGHEST_RATING = 3
MOST_HP = 9999

_RATED = SPELLINGS | {"hp": "HP", "hit points": "HP", "max hp": "HP"}
_KINDS = {"armour": get_args(ArmourKind), "shield": get_args(ShieldKind)}
_WEAPON_NAMES = {fold(name): name for name in WEAPONS}
_RATING = re.compile(r"(?P<name>[^\W\d_][^\d+-]*?) ?(?P<rating>[+-]?\d{1,9})(?![\w/]|[.,]\d) ?")
_GEAR = re.compile(r"(?P<slot>armour|shield|weapon)(?: (?P<kind>.+))?|(?P<before>\w+) (?P<after>armour|shield)")


def read_sheet(text: str, base: Sheet | None = None) -> Sheet:
    """The sheet that the text describes, or `base` with the text's changes."""
    given: dict[str, Any] = {}
    for entry in split_traits(text):
        for name, value in _read_entry(entry):
            note_given(given, name, value)
    base = base or Sheet()
    ratings = {trait: rating for trait in TRAITS if (rating := given.get(trait, base.ratings.get(trait)))}
    return replace(base, ratings=ratings, **{name.lower(): it for name, it in given.items() if name not in TRAITS})


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that `read_sheet` reads back into the same sheet."""
    ratings = [f"{trait} {sheet.ratings[trait]}" for trait in TRAITS if trait in sheet.ratings]
    return [*ratings, f"HP {sheet.hp}", *write_equipment(sheet)]


def write_equipment(sheet: Sheet) -> list[str]:
    gear = {"Armour": sheet.armour, "Shield": sheet.shield, "Weapon": sheet.weapon}
    return [f"{slot} {kind}" for slot, kind in gear.items() if kind not in ("none", UNARMED.name)]


def _read_entry(entry: str) -> Iterator[tuple[str, int | str]]:
    """An entry may hold several ratings, since commas are slow to type on a phone."""
    text = " ".join(re.sub("[:=]", " ", entry).lower().replace("armor", "armour").split())
    while text and not _GEAR.fullmatch(text) and (found := _RATING.match(text)):
        yield _rating(found["name"], int(found["rating"]))
        text = text[found.end() :]
    if text:
        yield _gear(text)


def _rating(typed: str, rating: int) -> tuple[str, int]:
    name = only_match(typed, _RATED)
    if name is None:
        raise _unknown(typed)
    low, high = (1, MOST_HP) if name == "HP" else (-HIGHEST_RATING, HIGHEST_RATING)
    if not low <= rating <= high:
        raise Refusal(f"{name} goes from {low} to {high}.")
    return name, rating


def _gear(text: str) -> tuple[str, str]:
    if fold(text) in _WEAPON_NAMES:
        return "Weapon", _WEAPON_NAMES[fold(text)]
    if fold(text) in _RATED:
        raise Refusal(f"{_RATED[fold(text)]} needs a whole number: `{text} 2`.")
    found = _GEAR.fullmatch(text)
    if not found:
        raise _unknown(text)
    slot, kind = found["slot"] or found["after"], found["kind"] or found["before"] or ""
    if slot == "weapon":
        return "Weapon", UNARMED.name if kind == "none" else find_weapon(kind).name
    kinds = matches(kind, {it: it for it in _KINDS[slot]})
    if len(kinds) != 1:
        raise Refusal(
            f"{quote(text)} names no kind of {slot}. Write {listing(f'`{slot} {it}`' for it in _KINDS[slot])}."
        )
    return slot.title(), kinds[0]


def _unknown(typed: str) -> Refusal:
    meant = nearest(typed, [*TRAITS, "HP", "armour", "shield", "weapon"])
    hint = "Traits look like `dex 2, stealth 1, armour light`."
    return Refusal(f"{quote(typed)} is not an Avalore trait.", typed=typed, meant=meant, hint=hint)
