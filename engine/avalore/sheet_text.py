"""A sheet as one line of text: `dex 2, stealth 1, hp 20, armour light, shield small, weapon whip`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from engine.avalore.equipment import KNOWN_WEAPONS, UNARMED, ArmourKind, ShieldKind, Weapon
from engine.avalore.sheet import SPELLINGS, TRAITS, Sheet
from engine.avalore.weapon_text import read_weapon, write_weapon
from engine.refusal import Refusal, listing
from engine.text import fold, matches, nearest, only_match, quote
from engine.traits import check_weapon_count, note_given, split_traits, without

HIGHEST_RATING = 3
MOST_HP = 9999

_RATED = SPELLINGS | {"hp": "HP", "hit points": "HP", "max hp": "HP"}
_KINDS = {"armour": get_args(ArmourKind), "shield": get_args(ShieldKind)}
_RATING = re.compile(r"(?P<name>[^\W\d_][^\d+-]*?) ?(?P<rating>[+-]?\d{1,9})(?![\w/]|[.,]\d) ?")
_GEAR = re.compile(r"(?P<slot>armour|shield)(?: (?P<kind>.+))?|(?P<before>\w+) (?P<after>armour|shield)")


def read_sheet(text: str, base: Sheet | None = None) -> Sheet:
    """The sheet that the text describes, or `base` with the text's changes."""
    given: dict[str, Any] = {}
    base = base or Sheet()
    kept, drawn = base.weapons, dict[str, Weapon]()
    for entry in split_traits(text):
        rated, *weapons = re.split(r"(?i)(?<!small )\bweapons?\b[ :=]*", entry, maxsplit=1)
        if fold(rated) in KNOWN_WEAPONS:
            rated, weapons = "", [rated]
        for name, value in _read_entry(rated):
            note_given(given, name, value)
        for typed in weapons:
            if (left := without(typed, kept)) is not None:
                kept = left
            else:
                weapon = read_weapon(typed, kept)
                drawn[fold(weapon.name)] = weapon
    carried = (*drawn.values(), *(it for it in kept if fold(it.name) not in drawn))
    check_weapon_count(len(carried))
    base = replace(base, weapons=() if carried == (UNARMED,) else carried)
    ratings = {trait: rating for trait in TRAITS if (rating := given.get(trait, base.ratings.get(trait)))}
    return replace(base, ratings=ratings, **{name.lower(): it for name, it in given.items() if name not in TRAITS})


def write_sheet(sheet: Sheet) -> list[str]:
    """Entries that `read_sheet` reads back into the same sheet."""
    ratings = [f"{trait} {sheet.ratings[trait]}" for trait in TRAITS if trait in sheet.ratings]
    return [*ratings, f"HP {sheet.hp}", *write_equipment(sheet)]


def write_equipment(sheet: Sheet) -> list[str]:
    gear = {"Armour": sheet.armour, "Shield": sheet.shield}
    worn = [f"{slot} {kind}" for slot, kind in gear.items() if kind != "none"]
    return [*worn, *(f"Weapon {write_weapon(it)}" for it in sheet.weapons)]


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
    if fold(text) in _RATED:
        raise Refusal(f"{_RATED[fold(text)]} needs a whole number: `{text} 2`.")
    found = _GEAR.fullmatch(text)
    if not found:
        raise _unknown(text)
    slot, kind = found["slot"] or found["after"], found["kind"] or found["before"] or ""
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
