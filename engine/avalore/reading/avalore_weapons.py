"""Weapons as text: `rapier`, `Moonfang (arming sword)`, `war fan aim 2 damage 3 piercing`."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.avalore.equipment import KNOWN_WEAPONS, WEAPONS, AvaloreAbility, find_carried, find_weapon, new_weapon
from engine.reading.sheets.trait_reader import bracketed_pieces
from engine.refusal import Refusal
from engine.text import fold, quote
from engine.traits import check_trait_name, titled

_BOUNDS = {"aim": (-9, 9), "damage": (0, 99), "actions": (1, 2), "hands": (0, 2)}
_WORDS: dict[str, dict[str, Any]] = {
    **{reach: {"reach": reach} for reach in ("melee", "skirmishing", "ranged")},
    **{word: {"piercing": True} for word in ("piercing", "ap")},
    "two handed": {"hands": 2},
    "one handed": {"hands": 1},
}
_NUMBERS = r"aim|damage|dmg|actions?|hands?"
DETAIL = re.compile(
    rf"[ ,;]{{0,2}}(?<![\w-])(?:(?P<name>{_NUMBERS})[ :=]*(?P<value>[+-]?\d{{1,9}})"
    rf"|(?P<count>[+-]?\d{{1,9}}) (?P<unit>{_NUMBERS})"
    r"|(?P<word>melee|skirmishing|ranged|piercing|ap|(?:one|two)[ -]handed))\b[ ,;]*",
    re.IGNORECASE,
)
_NAME = re.compile(
    rf"(?P<name>[^()]{{1,200}}?)"
    rf"(?: ?\((?P<bracket>[^()]*)\)(?P<after>.*)|(?P<details> (?:(?:{_NUMBERS})\b|[+-]?\d).*))?",
    re.IGNORECASE,
)


def is_weapon(entry: str) -> bool:
    """Whether the entry is a weapon without saying so: a known name, or a name with a kind or with its numbers."""
    found = _NAME.fullmatch(entry)
    if not found or re.search(r"(?<!small )\bweapon\b", entry, re.IGNORECASE):
        return False
    known = fold(found["name"].strip(":")) in KNOWN_WEAPONS
    numbers = {detail["name"].lower() for detail in DETAIL.finditer(entry) if detail["name"]}
    if known and not DETAIL.sub("", found["bracket"] or ""):
        return not DETAIL.sub("", found["details"] or found["after"] or "").strip()
    return fold(found["bracket"] or "") in KNOWN_WEAPONS or {"aim", "damage"} <= numbers


def is_figure(piece: str) -> bool:
    """Whether a piece in brackets gives a weapon's kind or its numbers."""
    return fold(DETAIL.sub("", piece)) in ("", *KNOWN_WEAPONS)


def figures_of(weapon: AvaloreAbility) -> AvaloreAbility:
    """The weapon without its clauses."""
    figures = {name: getattr(weapon, name) for name in ("model", "reach", "piercing", *_BOUNDS)}
    return new_weapon(weapon.name, **figures)


def with_figures(head: str, pieces: Sequence[str]) -> tuple[str, list[str]]:
    """A weapon's head with the figures that stood among its clauses, and the clauses that are left."""
    figures = [piece for piece in pieces if is_figure(piece) and not re.match(r"(?i)damage ?[+-]", piece)]
    clauses = [piece for piece in pieces if piece not in figures]
    if not figures:
        return head, clauses
    if _NAME.fullmatch(head) and re.search(r"[\d(]", head):
        return " ".join([head, *figures]), clauses
    return f"{head} ({', '.join(figures)})", clauses


def without_other_figures(entry: str) -> tuple[str, str]:
    """`Boathook [Reach 2, aim 1, damage 4]` with only the figures that a weapon has, and a note of the others."""
    name, pieces = bracketed_pieces(entry)
    if not any(re.match(r"(?i)(?:damage|dmg)[ :=]*\d", piece) for piece in pieces):
        return entry, ""
    known = [piece for piece in pieces if is_figure(piece)]
    others = [piece for piece in pieces if piece not in known]
    if not known:
        return entry, ""
    note = f"{name} ({', '.join(others)})" if others else ""
    return f"{name} ({', '.join(known)})", note


def read_weapon(text: str, owned: tuple[AvaloreAbility, ...]) -> AvaloreAbility:
    """One that is owned or known, or one's own: a name with the nearest kind in brackets, or with its numbers."""
    found = _NAME.fullmatch(text.strip())
    if not found:
        raise Refusal("Name the weapon: `weapon rapier`.")
    name, bracket = found["name"].strip(" :="), found["bracket"] or ""
    changes, kind = _details(f"{bracket} {found['after'] or found['details'] or ''}")
    # A whole name means that weapon, so that `knife` can join a Throwing Knife on the sheet.
    same = {**KNOWN_WEAPONS, **{fold(weapon.name): weapon for weapon in owned}}.get(fold(name))
    if not changes and not kind:
        return same or find_carried(name, owned)
    check_trait_name(name)
    if kind:
        model = find_weapon(kind)
    elif same:
        model = same
    elif {"aim", "damage"} <= changes.keys():
        model = new_weapon(name, "melee", 0, 0)
    else:
        raise Refusal(f"{quote(name)} needs its aim and damage, or the nearest kind: `weapon {name} (arming sword)`.")
    known = KNOWN_WEAPONS.get(fold(name))
    return replace(model, name=known.name if known else titled(name), **changes)


def write_weapon(weapon: AvaloreAbility) -> str:
    """As `read_weapon` reads it back."""
    if KNOWN_WEAPONS.get(fold(weapon.name)) == weapon:
        return weapon.name
    model = WEAPONS[weapon.model] if weapon.model else new_weapon("", "melee", -99, -99)
    words = [f"{weapon.name} ({weapon.model})" if weapon.model else weapon.name]
    words += [f"{name} {getattr(weapon, name)}" for name in _BOUNDS if getattr(weapon, name) != getattr(model, name)]
    if weapon.reach != model.reach:
        words.append(weapon.reach)
    if weapon.piercing != model.piercing:
        words.append("piercing")
    return " ".join(words)


def _details(text: str) -> tuple[dict[str, Any], str]:
    """The fields that the text gives, and its other words."""
    changes: dict[str, Any] = {}
    for found in DETAIL.finditer(text):
        if found["word"]:
            changes |= _WORDS[fold(found["word"])]
            continue
        typed = (found["name"] or found["unit"]).lower().replace("dmg", "damage")
        name = next(field for field in _BOUNDS if field.startswith(typed))
        changes[name] = int(found["value"] or found["count"])
        low, high = _BOUNDS[name]
        if not low <= changes[name] <= high:
            raise Refusal(f"A weapon's {name} goes from {low} to {high}.")
    return changes, DETAIL.sub(" ", text).strip()
