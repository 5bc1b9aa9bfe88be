"""Weapons and spells as text: `weapon bow 4P ap 1 (archery)`, `spell mindspike 4S resist willpower drain 3`."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.lazuur.avatar import ARCHERY, LazuurAbility, Sheet, is_bow_or_sling, skill_of, trait_names
from engine.lazuur.reading.lazuur_ratings import book_name
from engine.reading.sheets.trait_reader import bracketed_pieces
from engine.refusal import Refusal
from engine.text import clean, fold, near_miss, quote
from engine.traits import ABILITY, check_ability_count, check_trait_name, titled

HIGHEST_VALUE = 99
_NAME_WORDS = 4
"""More words than this are a sentence."""
_SHORT_WORD = 4
"""A word this short is a letter away from too many others to be called a slip."""

WEAPON = re.compile(r"(?P<kind>weapon|spell)\b(?! of \D*$)[ :=]*(?P<rest>.*)", re.IGNORECASE)
DAMAGE_CODE = re.compile(
    r"(?<![\w+/])(?:(?:damage|dmg|dv)[ :=]*)?(?P<damage>\d{1,9}) ?(?P<track>physical|stun|p|s)\b", re.IGNORECASE
)
DETAIL = re.compile(
    r"[ ,;:/-]{0,3}(?:ap[ :=]*[+-]?(?P<ap>\d{1,9})"
    r"|drain[ :=]*(?P<drain>\d{1,9})(?P<drain_track>[ps]| physical\b(?! \d)| stun\b(?! \d))?"
    r"|(?:resist(?:ed|s)?(?: by| with)?|vs\.?)[ :=]*(?P<resist>[^\W\d]+)|\((?P<bracket>[^()]*)\))(?!\w) ?",
    re.IGNORECASE,
)
_DRAIN = re.compile(r"\bdrain[ :=]*\d", re.IGNORECASE)
_AFTER_NAME = re.compile(r"\(| (?:drain|ap)[ :=]*\d| resist (?:body|willpower)\b|$", re.IGNORECASE)
"""Where the name ends, if no damage follows it."""
_FIELDS = frozenset({"desc", "description", "damage", "dmg", "dv", "effect", "text", "hit", "drain"})
"""What a stat block calls a weapon's parts, which never names the weapon."""
_RESISTANCES = {"body": "body", "bod": "body", "willpower": "willpower", "will": "willpower", "wil": "willpower"}


def is_weapon(entry: str) -> bool:
    """Whether the entry says that it is a weapon or a spell, or is a short name with its damage."""
    if found := WEAPON.fullmatch(entry):
        words = found["rest"].split()
        is_short = len(words) < (_NAME_WORDS if re.search(r"\d", entry) else _NAME_WORDS - 1)
        return is_short or fold(words[-1]) == "none" or bool(DAMAGE_CODE.search(entry) or _DRAIN.search(entry))
    damage = DAMAGE_CODE.search(entry)
    if not damage or not re.fullmatch(r"[^\d]+", name := entry[: damage.start()]):
        return False
    if fold(name.strip(" :=-")) in _FIELDS:
        return False
    unread = DETAIL.sub("", entry[damage.end() :]).strip(" )")
    return len(name.split()) <= _NAME_WORDS and not unread and damage["track"] not in ("p", "s")


def continues(before: str, entry: str) -> bool:
    """Whether a comma has parted a weapon from its numbers."""
    if before.endswith("]") and ABILITY.match(before):
        return False
    if DAMAGE_CODE.match(entry):
        return not re.search(r"\d", before)
    is_drain_of_spell = WEAPON.match(before) and _DRAIN.match(entry) and not DAMAGE_CODE.search(entry)
    return bool(DAMAGE_CODE.search(before) or is_drain_of_spell) and not DETAIL.sub("", entry)


def out_of_brackets(entry: str) -> tuple[str, str]:
    """`Boathook [Pole, DV 4P, Reach 2]` as a plain entry, and a note of what else its brackets held."""
    name, pieces = bracketed_pieces(entry)
    damage, details, others = [], [], []
    for piece in pieces:
        if DAMAGE_CODE.match(piece) and not DETAIL.sub("", DAMAGE_CODE.sub("", piece, count=1)):
            damage.append(piece)
        elif not DETAIL.sub("", piece):
            details.append(piece)
        elif book_name(piece) or fold(piece) == fold(ARCHERY):
            details.append(f"({piece})")
        else:
            others.append(piece)
    if len(damage) != 1:
        return entry, ""
    note = f"{name} ({', '.join(others)})" if others else ""
    return " ".join([name, *damage, *details]), note


def read_entry(entry: str, *, among_spells: bool) -> tuple[LazuurAbility, str]:
    """The weapon or spell that the entry begins with, and the rest of the entry.

    It has no clauses, so it does nothing unless it has damage, or at least drain for the table to judge by.
    """
    check_ability_count(len(DAMAGE_CODE.findall(entry)))
    first = entry.partition(" ")[0]
    if found := WEAPON.fullmatch(entry):
        text, spell = found["rest"], found["kind"].lower() == "spell"
    elif near_miss(first, ["weapon"]) and fold(first) != "weapons":
        raise Refusal(f"I cannot read {quote(first)}.", typed=first, meant=["weapon"])
    else:
        text, spell = entry, among_spells or re.search(r"(?i)\bdrain:? \d", entry) is not None
    if DAMAGE_CODE.search(text) or (spell and _DRAIN.search(text)):
        weapon, rest = read_figures(text, spell=spell)
        if weapon.track or weapon.drain:
            return weapon, rest
    raise _needs_damage(text, spell=spell)


def skills_in_brackets(entries: Iterable[str]) -> dict[str, str]:
    """The skills that weapons and spells name or imply, folded, each with the attribute that it is rolled with."""
    skills = {}
    for whole in entries:
        if not (DAMAGE_CODE.search(whole) or ABILITY.match(whole)):
            continue
        entry = whole.partition("[")[0] if ABILITY.match(whole) else whole
        if is_bow_or_sling(entry):
            skills[fold(ARCHERY)] = "Agility"
        for skill in re.findall(r"\(([^()\d]+)\)", entry):
            skills[fold(skill)] = "Magic" if re.search(r"(?i)\b(?:spell|drain)\b", entry) else "Agility"
    return skills


def check_skill(weapon: LazuurAbility, sheet: Sheet) -> str:
    """Refuses a misspelled skill. Returns what to say of one that is neither the rules' nor the sheet's."""
    names = trait_names(sheet)
    if skill_of(weapon) != weapon.skill:
        ranks = "" if fold(ARCHERY) in names else ", which has no ranks"
        return f"{weapon.name} attacks with {ARCHERY}{ranks}. Brackets after it name another skill."
    if not weapon.skill or fold(weapon.skill) in names:
        return ""
    if len(weapon.skill) > _SHORT_WORD and (meant := near_miss(weapon.skill, names)):
        raise Refusal(f"There is no skill called {quote(weapon.skill)}.", typed=weapon.skill, meant=[names[meant]])
    return "" if weapon.kind == "spell" else f"Took {weapon.skill} as a skill with no ranks, since the sheet lacks it."


def _needs_damage(text: str, *, spell: bool) -> Refusal:
    cause = f"{quote(text)} needs a name and its damage, with P for Physical or S for Stun"
    if spell:
        return Refusal(
            f"{cause}: `spell mindspike 4S resist willpower drain 3`. "
            "Any other spell has clauses: `spell Mend [heal physical hits, drain 3]`."
        )
    return Refusal(f"{cause}: `weapon longsword 5P ap 1`.")


def read_figures(text: str, *, spell: bool) -> tuple[LazuurAbility, str]:
    """The weapon that the text begins with, after the word `weapon` or `spell`, and the rest of the text."""
    damage = DAMAGE_CODE.search(text)
    before = text[: damage.start()] if damage else text
    name = before.partition("(")[0] if damage else _AFTER_NAME.split(before, maxsplit=1)[0]
    details = before.removeprefix(name) + (text[damage.end() :] if damage else "")
    name = name.strip(" :=,-")
    if not fold(name):
        raise _needs_damage(text, spell=spell)
    check_trait_name(name)
    if re.search(r"[,;()]", name):
        raise Refusal(f"{quote(name)} cannot name a weapon. Leave out commas and brackets.")
    weapon = LazuurAbility(titled(name), "spell" if spell else "weapon")
    if damage:
        weapon = replace(weapon, damage=_value(name, damage["damage"]), track=read_track(damage["track"]))
    return _add_details(weapon, details)


def read_track(typed: str) -> str:
    return "stun" if typed.strip().lower().startswith("s") else "physical"


def drain_fields(drain: int, track: str | None) -> dict[str, Any]:
    """Drain is Stun unless it says otherwise."""
    return {"drain": drain, "drain_track": read_track(track) if drain and track else "stun"}


def _add_details(weapon: LazuurAbility, text: str) -> tuple[LazuurAbility, str]:
    """The weapon with the AP, resistance, drain and skill that the text begins with, and the rest of the text."""
    while found := DETAIL.match(text):
        text = text[found.end() :]
        if found["bracket"] is None:
            weapon = replace(weapon, **_detail(weapon, found))
        else:
            weapon, skill = _add_details(weapon, found["bracket"])
            weapon = _with_skill(weapon, skill)
    return weapon, text.strip(" ,;:")


def _detail(weapon: LazuurAbility, found: re.Match[str]) -> dict[str, Any]:
    if found["ap"]:
        return {"ap": _value(weapon.name, found["ap"])}
    if weapon.kind != "spell":
        raise Refusal(f"Only a spell has drain or names its resistance. Write `spell {weapon.name.lower()} ...`.")
    if found["drain"]:
        return drain_fields(_value(weapon.name, found["drain"]), found["drain_track"])
    if fold(found["resist"]) not in _RESISTANCES:
        raise Refusal(f"{weapon.name} is resisted with Body or Willpower, not {quote(found['resist'])}.")
    return {"resist": _RESISTANCES[fold(found["resist"])]}


def _with_skill(weapon: LazuurAbility, typed: str) -> LazuurAbility:
    if not fold(typed):
        return weapon
    check_trait_name(typed)
    if re.search(r"[\d,;]", typed):
        raise Refusal(f"Brackets after {weapon.name} name one skill or specialization, not {quote(typed)}.")
    return replace(weapon, skill=book_name(typed) or titled(clean(typed)))


def _value(name: str, digits: str) -> int:
    if int(digits) > HIGHEST_VALUE:
        raise Refusal(f"The damage, AP and drain of {quote(name)} go from 0 to {HIGHEST_VALUE}.")
    return int(digits)


# Writing


def write_figures(weapon: LazuurAbility) -> str:
    """The name and the figures of one that has damage."""
    words = [weapon.name, write_damage(weapon)]
    if weapon.ap:
        words.append(f"AP {weapon.ap}")
    if weapon.resist:
        words.append(f"resist {weapon.resist.title()}")
    if weapon.drain:
        words.append(write_drain(weapon))
    if weapon.skill:
        words.append(f"({weapon.skill})")
    return " ".join(words)


def write_damage(ability: LazuurAbility) -> str:
    return f"{ability.damage}{ability.track[:1].upper()}"


def write_drain(ability: LazuurAbility) -> str:
    return f"drain {ability.drain}P" if ability.drain_track == "physical" else f"drain {ability.drain}"
