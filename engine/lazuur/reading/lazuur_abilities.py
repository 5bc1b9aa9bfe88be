"""Lazuur's clauses and conditions, and the figures that a weapon or a spell has before them."""

import re

from msgspec.structs import replace

from engine.fights.conditions import ATTACK, ATTACKED, DAMAGE, DEFENCE, INITIATIVE, RESISTANCE
from engine.lazuur.avatar import ACTIVE_SKILLS, ATTRIBUTES, LazuurAbility, Sheet, by_folded_name, trait_names
from engine.lazuur.pools import UNARMED
from engine.lazuur.reading.lazuur_ratings import book_name
from engine.lazuur.reading.lazuur_rolls import read_test
from engine.lazuur.reading.lazuur_weapons import (
    DAMAGE_CODE,
    DETAIL,
    drain_fields,
    read_figures,
    read_track,
    write_damage,
    write_drain,
    write_figures,
)
from engine.reading.abilities import clauses as shared
from engine.reading.abilities.amounts import Terms, read_number
from engine.reading.abilities.clauses import Clause, Fields, phrase, refuse_first, rolls, when
from engine.reading.abilities.grammar import AbilityLine, Grammar, read_ability_name
from engine.reading.condition_text import ConditionVocabulary
from engine.refusal import Refusal
from engine.text import fold, quote


def lazuur_conditions(sheet: Sheet | None) -> ConditionVocabulary:
    purposes = (ATTACK, DEFENCE, RESISTANCE, INITIATIVE, DAMAGE, ATTACKED)
    return ConditionVocabulary("Lazuur", trait_names(sheet), purposes, ("physical", "stun"), has_favour=True)


_TRACKS = {"physical": "Physical", "stun": "Stun"}
_TRACK = r" ?(physical|stun|p|s)"


def _read_damage(found: re.Match[str], _terms: Terms) -> Fields:
    if not found[2]:
        meant = [f"damage {found[1]}P", f"damage {found[1]}S"]
        raise Refusal("Damage needs P for Physical or S for Stun.", typed=found[0], meant=meant)
    track = read_track(found[3] or found[2])
    if track != read_track(found[2]):
        typed = found.string[found.start(1) : found.end(2)]
        raise Refusal(f"{quote(typed)} is not {track.title()}.", typed=typed, meant=[found[1] + track[0].upper()])
    return {"damage": read_number(found[1], "damage"), "track": track}


_DAMAGE = Clause(
    ["damage 4P", "damage 4S"],
    rf"(?:(?:damage|dmg|dv)[ :=]*|(?=\d+ ?[ps]))(\d{{1,9}})(?:{_TRACK}(?: (physical|stun))?)?(?: damage)?",
    _read_damage,
    lambda ability, _: when(ability.track, f"damage {write_damage(ability)}"),
    lambda ability, _: f"It deals {ability.damage} {ability.track.title()}.",
)
_AP = Clause(
    ["ap 2"],
    r"ap[ :=]*[+-]?(\d{1,9})",
    lambda found, _: {"ap": read_number(found[1], "ap")},
    lambda ability, _: when(ability.ap, f"AP {ability.ap}"),
    lambda ability, _: f"It ignores {ability.ap} Armor.",
)
_DRAIN = Clause(
    ["drain 3", "drain 4P"],
    rf"drain[ :=]*(\d{{1,9}})(?:{_TRACK})?",
    lambda found, _: drain_fields(read_number(found[1], "drain"), found[2]),
    lambda ability, _: when(ability.drain, write_drain(ability)),
    lambda ability, _: f"Then you resist {ability.drain} {ability.drain_track.title()} drain.",
)
_RESIST = [
    phrase(
        f"resist {attribute}",
        f"The target resists with {attribute.title()} alone, and has no defence or Armor.",
        rf"(?:resist(?:ed|s)?(?: by| with)?|vs\.?)[ :=]*(?:{spellings})",
        resist=attribute,
    )
    for attribute, spellings in {"willpower": "willpower|will?", "body": "body?"}.items()
]


class LazuurGrammar(Grammar[LazuurAbility, Sheet]):
    title = "Lazuur"
    ability_type = LazuurAbility
    terms = Terms(lazuur_conditions(None), "hits")
    clauses = (
        shared.FREE,
        shared.ALWAYS,
        *shared.ONCE,
        phrase("after evade", "It is offered as a free reaction when an attack misses you.", trigger="evade"),
        phrase("after block", "It is offered as a free reaction after you Block.", trigger="block"),
        shared.WHEN_HIT,
        *shared.WHOM,
        shared.attack_clause("attack with unarmed"),
        shared.TWICE,
        shared.roll_clause("roll first aid", "roll leadership need 2"),
        shared.NO_DEFENCE,
        *_RESIST,
        _DAMAGE,
        shared.EXTRA_DAMAGE,
        _AP,
        shared.heal_clause(_TRACKS, "heal physical hits", "heal stun 2"),
        shared.grant_clause("give", "give Warded +hits on armor for 3 rounds", "give Dazed -2 for 2 rounds"),
        shared.grant_clause("take", "take Focused +1 until end of round"),
        _DRAIN,
        shared.spend_clause("spend 1 arrows"),
        shared.NOTE,
    )

    def terms_on(self, sheet: Sheet) -> Terms:
        weapons = [UNARMED, *(ability.name for ability in sheet.abilities if ability.kind == "weapon")]
        return self.terms._replace(
            conditions=lazuur_conditions(sheet),
            traits=by_folded_name([*ATTRIBUTES, "Armor", *ACTIVE_SKILLS, *sheet.skills]),
            weapons={fold(name): name for name in weapons},
            check_roll=lambda text: read_test(text, sheet)[1],
        )

    def say_kind(self, ability: LazuurAbility) -> str:
        if ability.kind == "weapon":
            return f"You attack with it, rolling {ability.skill}." if ability.skill else "You attack with it."
        if ability.kind == "spell" and not (ability.roll or ability.always or ability.attacks):
            return f"You cast it with {ability.skill or 'Sorcery'}."
        return ""

    def check(self, ability: LazuurAbility) -> None:
        is_magic = ability.drain or ability.resist
        refuse_first(
            (ability.kind == "weapon" and is_magic, "A weapon has no `drain` or `resist`. Make it a spell."),
            (ability.resist and not rolls(ability), "`resist` needs a roll to resist. Add `roll` and a test."),
            (ability.ap and not (ability.track or ability.attack is not None), "`ap` needs `damage` or `attack`."),
        )

    def write_head(self, ability: LazuurAbility) -> tuple[str, LazuurAbility]:
        if ability.kind in ("weapon", "spell") and ability.track:
            rest = replace(ability, track="", ap=0, resist=None, drain=0)
            if not self.write_clauses(rest):
                return write_figures(ability), rest
            return write_figures(replace(ability, resist=None, drain=0)), replace(ability, track="", ap=0)
        return " ".join([ability.name, *when(ability.skill, f"({ability.skill})")]), ability

    def lists_figures(self, entry: str, line: AbilityLine) -> bool:
        """Whether the brackets are a stat block's, and not clauses: `Weapon: Boathook [Pole, DV 4P, Reach 2]`."""
        pieces = line.clauses or ()
        known = [piece for piece in pieces if self.begins_clause(piece)]
        has_code = any(DAMAGE_CODE.match(piece) and not fold(piece).startswith("damage") for piece in known)
        only_figures = all(DAMAGE_CODE.match(piece) or not DETAIL.sub("", piece) for piece in known)
        is_skill = len(pieces) == 1 and not known and book_name(pieces[0])
        is_listed = len(known) < len(pieces) and only_figures and (has_code or re.match(r"\w+:", entry))
        return bool(is_skill or is_listed)

    def read_head(self, line: AbilityLine) -> LazuurAbility:
        if line.kind not in ("weapon", "spell"):
            return LazuurAbility(read_ability_name(line.head), line.kind)
        ability, rest = read_figures(line.head, spell=line.kind == "spell")
        if rest:
            raise Refusal(f"I cannot read {quote(rest)} after {ability.name}. Clauses go in the square brackets.")
        return ability


GRAMMAR = LazuurGrammar()
