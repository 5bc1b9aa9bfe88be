"""Avalore's clauses and conditions, and the feats and spells that are known by name."""

import re
from types import MappingProxyType
from typing import get_args

from msgspec.structs import replace

from engine.avalore.adventurer import SPELLINGS, TRAITS, Sheet
from engine.avalore.combatant import CASTING, SHIELD, SKILLS
from engine.avalore.equipment import (
    DISCIPLINES,
    HP,
    KNOWN_WEAPONS,
    SHIELD_WEAPONS,
    WEAPONS,
    AvaloreAbility,
    Reach,
    find_weapon,
    shields_named,
)
from engine.avalore.feats_and_spells import CATALOGUE, look_up
from engine.avalore.reading.avalore_rolls import ROLLABLE, read_check
from engine.avalore.reading.avalore_weapons import figures_of, is_figure, write_weapon
from engine.fights.abilities import Kind
from engine.fights.conditions import ATTACK, ATTACKED, BLOCK, DAMAGE, DEFENCE, EVADE, INITIATIVE
from engine.reading.abilities import clauses as shared
from engine.reading.abilities.amounts import Terms, read_number, read_quantity, write_quantity
from engine.reading.abilities.clauses import Clause, Fields, phrase, refuse_first, say_amount, when
from engine.reading.abilities.grammar import AbilityLine, Grammar, split_clauses
from engine.reading.condition_text import ConditionVocabulary
from engine.refusal import listing
from engine.text import find_one, fold

AVALORE_CONDITIONS = ConditionVocabulary(
    "Avalore",
    traits={**ROLLABLE, SKILLS: SKILLS, "skill": SKILLS, CASTING: CASTING},
    purposes=(ATTACK, DEFENCE, EVADE, BLOCK, INITIATIVE, DAMAGE, ATTACKED),
    tracks=(HP,),
    weapons={
        **{reach: reach for reach in get_args(Reach)},
        **{name: weapon.model for name, weapon in KNOWN_WEAPONS.items() if weapon.model},
        **{fold(shield.name): shield.name for shield in SHIELD_WEAPONS.values()},
    },
)


def _read_needs(found: re.Match[str], _terms: Terms) -> Fields:
    kinds = []
    for typed in re.split("(?i) or ", found[1]):
        name = re.sub("(?i)^an? ", "", typed)
        kinds += shields_named(name) or [find_weapon(name)]
    return {"needs": tuple(dict.fromkeys(weapon.model for weapon in kinds))}


def read_discipline(typed: str) -> str:
    return find_one(typed, DISCIPLINES, "discipline", f"It is {listing(DISCIPLINES)}.")


def _read_save(found: re.Match[str], _terms: Terms) -> Fields:
    typed = found[1].replace(":", "")
    return {"save": SPELLINGS.get(fold(typed)) or find_one(typed, TRAITS, "stat or skill", "Try `save fortitude`.")}


_ACTIONS = Clause(
    ["actions 2"],
    r"actions? (\d{1,9})|(\d{1,9}) actions?",
    lambda found, _: {"actions": read_number(found[1] or found[2], "actions", 0, 2)},
    lambda ability, _: when(ability.actions > 1, f"actions {ability.actions}"),
    lambda ability, _: f"It takes {ability.actions} actions.",
)
_NEEDS = Clause(
    ["with small weapon or finesse blade"],
    "with (.+)",
    _read_needs,
    lambda ability, _: when(ability.needs, f"with {' or '.join(ability.needs).lower()}"),
    lambda ability, _: f"It needs this in hand: {listing(ability.needs, most=len(WEAPONS))}.",
)
_SAVE = Clause(
    ["save fortitude"],
    "save (.+)",
    _read_save,
    lambda ability, _: when(ability.save, f"save {ability.save}"),
    lambda ability, _: f"The target may shake it off with {ability.save}.",
)
_DAMAGE = Clause(
    ["damage 4"],
    r"(?:damage|dmg)[ :=]*(\d{1,9})|(\d{1,9}) (?:damage|dmg)",
    lambda found, _: {"damage": read_number(found[1] or found[2], "damage"), "track": HP},
    lambda ability, _: when(ability.track, f"damage {ability.damage}"),
    lambda ability, _: f"It deals {ability.damage} damage.",
)
_TEMPORARY = Clause(
    ["temp hp fortitude + 2"],
    "temp(?:orary)? ?hp (.+)",
    lambda found, terms: {"temporary": read_quantity(found[1], terms)},
    lambda ability, terms: [f"temp HP {write_quantity(ability.temporary, terms)}"] if ability.temporary else [],
    lambda ability, terms: f"It gives {say_amount(ability.temporary, 'temporary HP', terms)}.",
)

_DISCIPLINE = Clause(
    ["discipline ichor"],
    rf"discipline[ :=]+(.+)|({'|'.join(DISCIPLINES)})",
    lambda found, _: {"discipline": read_discipline(found[1] or found[2])},
    lambda ability, _: when(ability.discipline, f"discipline {ability.discipline}"),
    lambda ability, _: f"Its discipline is {ability.discipline}.",
)
_DRAIN = Clause(
    ["drain 1"],
    r"drain (\d{1,9})",
    lambda found, _: {"drain": read_number(found[1], "drain", 1)},
    lambda ability, _: when(ability.drain, f"drain {ability.drain}"),
    lambda ability, _: f"You lose {ability.drain} HP.",
)


class AvaloreGrammar(Grammar[AvaloreAbility, Sheet]):
    title = "Avalore"
    ability_type = AvaloreAbility
    bare_kinds = ("weapon", "spell", "feat")
    catalogue = MappingProxyType({name: kind for kind, names in CATALOGUE.items() for name in names})
    terms = Terms(AVALORE_CONDITIONS, traits=SPELLINGS, check_roll=lambda text: read_check(text)[1])
    clauses = (
        _ACTIONS,
        shared.FREE,
        shared.ALWAYS,
        phrase("limited", "It is Limited: one such a turn.", limited=True),
        phrase("safe", "At 0 HP it owes no death save.", safe=True),
        *shared.ONCE,
        phrase("after evade", "It is offered as a free reaction after a full Evade.", trigger="evade"),
        phrase("after block", "It is offered as a free reaction after a Block.", trigger="block"),
        phrase("after graze", "It is offered as a free reaction after a Graze.", trigger="graze"),
        shared.WHEN_HIT,
        phrase("reaction", "It is a free reaction, whenever the table judges it due.", trigger="table"),
        _DISCIPLINE,
        _NEEDS,
        *shared.WHOM,
        shared.attack_clause("attack with unarmed"),
        shared.TWICE,
        phrase("separately", "It rolls anew against each target.", separately=True),
        phrase("quick", "A weapon of two actions takes one, and deals half.", quick=True),
        shared.roll_clause("roll healing need 12"),
        shared.NO_DEFENCE,
        _SAVE,
        _DAMAGE,
        shared.EXTRA_DAMAGE,
        phrase("piercing", "It pierces armour.", "piercing|pierces|ap", piercing=True),
        phrase("blunt", "It never pierces.", blunt=True),
        phrase("no graze", "A Graze does not halve it.", no_graze=True),
        shared.heal_clause({HP: "HP"}, "heal 1d4 + arcana"),
        _TEMPORARY,
        phrase("stabilise", "It stops Bleedout.", "stabili[sz]es?", stabilise=True),
        shared.grant_clause("give", "give Mocked -1 for 1 round"),
        shared.grant_clause("take", "take +3 on initiative"),
        phrase("evade", "You Evade as well.", evades=True),
        _DRAIN,
        shared.spend_clause("spend 4 anima"),
        shared.NOTE,
    )

    def terms_on(self, sheet: Sheet) -> Terms:
        weapons = [*SHIELD_WEAPONS.values(), *KNOWN_WEAPONS.values(), *sheet.weapons]
        return self.terms._replace(weapons={fold(SHIELD): SHIELD} | {fold(held.name): held.name for held in weapons})

    def say_kind(self, ability: AvaloreAbility) -> str:
        if ability.kind == "weapon":
            return f"You attack with it at aim {ability.aim:+}."
        if not self.write_clauses(ability):
            return "It takes an action, and the table judges what it does."
        if ability.kind == "spell" and not (ability.roll or ability.always or ability.attacks):
            return "You cast it."
        return ""

    def check(self, ability: AvaloreAbility) -> None:
        hurts = ability.attacks or ability.track
        refuse_first(
            (ability.kind == "weapon" and ability.needs, "A weapon needs no other. Put `with` on a feat."),
            (ability.piercing and not hurts, "`piercing` needs `damage` or `attack`."),
            (ability.no_graze and not hurts, "`no graze` needs `damage` or `attack`."),
            (ability.separately and not ability.attacks, "`separately` needs an `attack`."),
            ((ability.quick or ability.blunt) and ability.attack is None, "`quick` and `blunt` need an `attack`."),
            (ability.blunt and ability.piercing, "It cannot be both `blunt` and `piercing`. Keep one."),
            (ability.discipline and ability.kind != "spell", "Only a `spell` has a discipline."),
            (ability.save and not (hurts or ability.give or ability.note), "`save` needs something to shake off."),
            (hurts and (ability.temporary or ability.stabilise), "It would hurt and help the same target."),
        )

    def write_head(self, ability: AvaloreAbility) -> tuple[str, AvaloreAbility]:
        if ability.kind == "weapon":
            return write_weapon(figures_of(ability)), replace(ability, track="", piercing=False, actions=1)
        if ability == self.catalogued(ability.kind, ability.name):
            return ability.name, AvaloreAbility(ability.name)
        return ability.name, ability

    def catalogued(self, kind: Kind, name: str) -> AvaloreAbility | None:
        entry = look_up(kind, name)
        if entry is None:
            return None
        return self.with_clauses(AvaloreAbility(entry[0], kind), split_clauses(entry[1]), self.terms_on(Sheet()))

    def lists_figures(self, line: AbilityLine) -> bool:
        """Whether a weapon's brackets hold no clause, as a stat block's do: `[Reach 2, aim 1, damage 4]`."""
        others = [piece for piece in line.clauses or () if not is_figure(piece)]
        has_figures = len(others) < len(line.clauses or ())
        return has_figures and not any(map(self.begins_clause, others))


GRAMMAR = AvaloreGrammar()
