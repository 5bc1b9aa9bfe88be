"""The tiny game with abilities and attacks. A roll of 7 or more lands, unless the target is on guard."""

import re
from types import MappingProxyType

from msgspec.structs import replace

from bot.fights.combat import BlowText, Combat
from bot.fights.deeds import subject
from bot.replies.reply import Reply, heading, lines
from bot.replies.spans import dotted
from bot.table.game import AbilityGuide, Pattern
from bot.table.visibility import named
from engine.dice.scores import total_of
from engine.fights.abilities import Ability
from engine.fights.conditions import condition_parts
from engine.fights.resolver import Blow, Effect, Rules, conditions_in_force
from engine.reading.abilities import clauses
from engine.reading.abilities.amounts import Terms, read_number
from engine.reading.abilities.grammar import Grammar
from engine.reading.condition_text import ConditionVocabulary
from engine.refusal import Refusal
from engine.text import find_one
from tests.tiny_game.game import STATS, Sheet, SheetReader, Tiny, Tracker

NEED = 7
DAMAGE = clauses.Clause(
    ["damage 2"],
    r"damage (\d\d?)",
    lambda found, _: {"damage": int(found[1]), "track": "hp"},
    lambda ability, _: clauses.when(ability.track, f"damage {ability.damage}"),
    lambda ability, _: f"It deals {ability.damage} damage.",
)


def after_the_stat(typed):
    stat, _, rest = typed.partition(" ")
    find_one(stat, STATS.values(), "stat", "Roll `grit` or `guile`.")
    return rest


class ArmedSheet(Sheet, frozen=True):
    abilities: tuple[Ability, ...] = ()


class ArmedGrammar(Grammar):
    title = "Armed"
    ability_type = Ability
    kinds = ("weapon", "feat", "action")
    casts = False
    terms = Terms(ConditionVocabulary(title, STATS, tracks=["hp"]), traits=STATS, check_roll=after_the_stat)
    clauses = (
        clauses.ALWAYS,
        *clauses.ONCE,
        *clauses.WHOM,
        clauses.attack_clause(),
        clauses.roll_clause("roll guile"),
        DAMAGE,
        clauses.grant_clause("give", "give -1 for 1 round"),
        clauses.grant_clause("take", "take +1"),
        clauses.spend_clause("spend 1 arrows"),
        clauses.NOTE,
    )

    def terms_on(self, sheet):
        return self.terms


class ArmedReader(SheetReader):
    blank = ArmedSheet()
    grammar = ArmedGrammar()

    def read(self, entry, section=None):
        if not self.read_ability(entry):
            super().read(entry, section)

    def finish(self):
        return self.with_clauses_read(self.sheet)


class ArmedRules(Rules):
    def roll(self, dice_of, use, earlier):
        return sum(dice_of(use.user).roll(2, 6)) + self._bonus(use)

    def meet(self, dice_of, use, rolled, target):
        if rolled < NEED:
            return Blow(target=target, effect=Effect(), lands=False)
        return Blow(target=target, effect=Effect(sum(source.damage for source in use.sources), "hp"), lands=True)

    def recoil(self, dice_of, use, rolls):
        return Blow(target=use.user, effect=Effect(), lands=rolls[0] >= NEED)

    def rating(self, user, trait):
        return user.sheet.stats.get(trait, 0)

    def chance(self, use, target):
        return sum(first + second + self._bonus(use) >= NEED for first in range(1, 7) for second in range(1, 7)) / 36

    def _bonus(self, use):
        stat = use.test or "Grit"
        conditions = total_of(condition_parts(conditions_in_force(use.user), [stat]))
        return self.rating(use.user, stat) + conditions + (use.ability.attack or 0) + (use.modifier or 0)


class Armed(Tiny, Combat):
    key = "armed"
    title = "Armed"
    sheet_type, reader = ArmedSheet, ArmedReader
    rules = ArmedRules()
    ability_guide = AbilityGuide(
        patterns=[Pattern("Hurt", "damage {amount}", "2")],
        ways={"weapon": "A weapon"},
        costs=[],
        examples=[("Sword", "weapon, damage 2"), ("Lunge", "attack +1"), ("Taunt", "roll guile, give -1")],
    )

    def write_sheet(self, sheet):
        return [*super().write_sheet(sheet), *map(self.reader.grammar.write_line, sheet.abilities)]

    def read_test(self, character, typed):
        return find_one(typed, STATS.values(), "stat", "")

    def read_roll_modifier(self, typed):
        if not re.fullmatch(r"[+-]?\d\d?", typed):
            raise Refusal("A modifier is a number, such as `+1`.")
        return read_number(typed, "modifier", -20, 20)

    def tell(self, table, report):
        deed = report.deed
        report.blows = [BlowText(dotted(subject(deed, blow), f"{blow.effect.damage} damage")) for blow in deed.blows]


class GuardedTracker(Tracker, frozen=True):
    guard: str = ""


class GuardedRules(ArmedRules):
    def meet(self, dice_of, use, rolled, target):
        return super().meet(dice_of, use, rolled - self._guard(use, target), target)

    def chance(self, use, target):
        return super().chance(use._replace(modifier=(use.modifier or 0) - self._guard(use, target)), target)

    def _guard(self, use, target):
        return 2 if target.tracker.guard and use.allows_defence else 0


class Guarded(Armed):
    """It has a defence that no other game has, and one that two others have. Either lasts until the next turn."""

    key = "guarded"
    title = "Guarded"
    tracker_type, rules = GuardedTracker, GuardedRules()
    defences = MappingProxyType({"duck": "get out of the way", "block": "stand firm"})

    def defend(self, table, character, defence, modifier):
        table.records.put(character.updated(tracker=replace(character.tracker, guard=defence)))
        return Reply(lines(heading(named(character), f" will {defence}")))

    def start_turn(self, scope, character):
        scope.records.put(character.updated(tracker=replace(character.tracker, guard="")))
        return ()
