"""Lazuur's abilities and defences at the table, and how their use reads."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from bot.fights.combat import BlowText, Combat, Move, Report
from bot.fights.deeds import ability_name, subject
from bot.games.lazuur.boxes import Avatar
from bot.games.lazuur.pool_tests import LazuurTest
from bot.layouts.roll_layout import side, told_apart
from bot.replies.reply import Body, Button, Reply, heading, lines, small
from bot.replies.spans import Text, bold, dotted, joined, say
from bot.table.fights.turns import is_down
from bot.table.records import Fight
from bot.table.rolls import Result
from bot.table.table import Table
from bot.table.visibility import called, named, secret
from engine.fights.resolver import Deed, Effect, Use, conditions_in_force
from engine.lazuur.avatar import Defence, LazuurAbility
from engine.lazuur.damage_trackers import lengths, status, without_assists
from engine.lazuur.lazuur_rules import LazuurBlow, LazuurEffect, LazuurRules, Tested
from engine.lazuur.pools import UNARMED, RollSpec, attack_test, defence_in_force, pool_for, unarmed
from engine.lazuur.reading.lazuur_rolls import read_modifier, read_test
from engine.refusal import Refusal, listing
from engine.text import beginning_with, counted, find_one, fold

_DAMAGE_CODE = re.compile(r"\d ?[ps]", re.IGNORECASE)


class _DefenceWords(NamedTuple):
    title: str
    chosen: str
    used: str
    rolls: str


_DEFENCE_WORDS: dict[str, _DefenceWords] = {
    "basic": _DefenceWords("Basic defence", "defends with Reaction", "defends", "Reaction alone"),
    "dodge": _DefenceWords("Dodge", "will Dodge", "dodges", "Defense + Reaction"),
    "parry": _DefenceWords("Parry", "will Parry", "parries", "Defense + Intuition"),
    "block": _DefenceWords(
        "Block", "will Block", "defends", "Reaction, then Defense or Close Combat + Strength for dice to resist with"
    ),
}
_DEFENCES = {
    "basic": "defend with Reaction alone",
    "dodge": "defend with Defense and Reaction",
    "parry": "defend with Defense and Intuition",
    "block": "take blows on a shield, to resist them better",
}


class LazuurCombat(Combat):
    rules = LazuurRules()
    effect_type = LazuurEffect
    defences = _DEFENCES
    common_weapons = (UNARMED,)

    def abilities(self, table: Table, character: Avatar) -> list[LazuurAbility]:
        own = character.sheet.abilities
        if any(ability.name == UNARMED for ability in own):
            return list(own)
        return [*own, unarmed(character.sheet)]

    def weapon_named(self, table: Table, character: Avatar, typed: str) -> LazuurAbility:
        """One on the sheet, bare hands, or one that is written out as on a sheet: `chair 4S`."""
        weapons = {ability.name: ability for ability in self.abilities(table, character)}
        if _DAMAGE_CODE.search(typed) and not beginning_with(typed, map(fold, weapons)):
            kind = "" if fold(typed).startswith(("weapon ", "spell ")) else "weapon "
            if written := table.game_of(character).read_sheet(kind + typed).abilities:
                return cast("LazuurAbility", written[0])
        hint = f"{character.name} has {listing(weapons, 'and')}. Write any other out: `chair 4S`."
        return weapons[find_one(typed, weapons, "weapon or spell", hint)]

    def figures(self, character: Avatar, ability: LazuurAbility) -> list[str]:
        figures = [f"{ability.damage} {ability.track.title()}"] if ability.track else []
        if ability.ap:
            figures.append(f"AP {ability.ap}")
        if ability.drain:
            code = "P" if ability.drain_track == "physical" else ""
            figures.append(f"drain {ability.drain}{code}")
        return figures

    def attack_size(self, character: Avatar, weapon: LazuurAbility) -> str:
        test = attack_test(character.sheet, weapon, read_modifier(None))
        return counted(pool_for(test, character.tracker, conditions_in_force(character)).dice, "die", "dice")

    def actions_for(self, fight: Fight, character: Avatar) -> int:
        if status(lengths(character.sheet), character.tracker):
            return 0
        return self.actions_a_turn

    def read_test(self, character: Avatar, typed: str) -> RollSpec:
        return read_test(typed, character.sheet)[0]

    def read_roll_modifier(self, typed: str) -> RollSpec:
        return read_modifier(typed)

    def obstacle(self, table: Table, use: Use[LazuurAbility]) -> str:
        return _why_down(use.user, "attack" if use.ability.is_weapon_or_spell else "act")

    def obstacle_at(self, table: Table, use: Use[LazuurAbility], target: Avatar) -> str:
        if use.ability.heal and status(lengths(target.sheet), target.tracker) == "Dead":
            return f"{called(table, target)} is Dead. Only `/luck burn` or a GM's `/heal` can help."
        return ""

    def affect(self, table: Table, user: Avatar | None, target: Avatar, effect: LazuurEffect) -> Sequence[Button]:
        if effect.assists:
            table.records.put(target.updated(tracker=without_assists(target.tracker, effect.assists)))
        return ()

    def effect_words(self, user: Avatar | None, target: Avatar, effect: LazuurEffect) -> Text:
        return say(named(target), f" takes {_harm_in_words(effect)}") if effect.track else ""

    def tell(self, table: Table, report: Report) -> None:
        _Teller(table, report.deed).fill_in(report)

    def defend(self, table: Table, character: Avatar, defence: str, modifier: int) -> Reply:
        if obstacle := _why_down(character, "defend"):
            raise Refusal(obstacle)
        if modifier:
            raise Refusal("In Lazuur that is a condition: `/condition add Cover +2 applies:defence`.")
        table.records.put(character.updated(tracker=replace(character.tracker, defence=cast("Defence", defence))))
        words = _DEFENCE_WORDS[defence]
        return Reply(lines(heading(named(character), f" {words.chosen}"), small(words.rolls, "until you choose again")))

    def moves(self, table: Table, character: Avatar, *, openly: bool) -> list[Move]:
        if is_down(table, character):
            return []
        in_force = defence_in_force(character.sheet, character.tracker) if openly else None
        return [
            Move(
                words.title,
                f"No action: {words.rolls}",
                partial(self.defend, defence=defence, modifier=0),
                together=True,
            )
            for defence, words in _DEFENCE_WORDS.items()
            if defence != in_force
        ]

    def turn_remark(self, table: Table, acting: Sequence[Avatar]) -> Text:
        first = acting[0]
        return secret(first, f"Defence: {defence_in_force(first.sheet, first.tracker)}")


def _why_down(character: Avatar, to_do: str) -> str:
    state = status(lengths(character.sheet), character.tracker)
    return f"{character.name} is {state}, and cannot {to_do}." if state else ""


class _Teller:
    """Words one deed, and offers each roller their Luck once."""

    def __init__(self, table: Table, deed: Deed[LazuurAbility, Tested | None, LazuurBlow]) -> None:
        self._table, self._deed, self._user = table, deed, deed.use.user
        self._buttons: dict[str, list[Button]] = {}
        self._results = {id(rolled): self._result(self._user, rolled) for rolled in deed.rolls if rolled}

    def fill_in(self, report: Report) -> None:
        if len(self._results) == 1:
            (result,) = self._results.values()
            report.opening = side(result, ability_name(self._deed.use), roller=self._user)
        report.blows = [self._blow(blow, waits=blow.target.id in report.waiting) for blow in self._deed.blows]
        report.closing = self._drain()
        report.buttons = [button for own in self._buttons.values() for button in own]

    def _blow(self, blow: LazuurBlow, *, waits: bool) -> BlowText:
        deed, target = self._deed, blow.target
        told = BlowText(self._headline(blow, waits=waits))
        if blow.rolled and (len(deed.blows) == 1 or deed.use.ability.twice):
            result = self._results[id(blow.rolled)]
            told.brief = joined([result.verdict, result.dice], " ")
        for step, tested in blow.steps.items():
            if step == "resistance" and blow.incoming:
                title, word = secret(self._user, f"Resistance to {blow.incoming}", "Resistance"), "resistance"
            elif step == "resistance":
                title, word = say(named(target), " resists"), "resistance"
            elif step == "blocking":
                title, word = "Block", "block"
            else:
                title, word = say(named(target), " ", secret(target, _DEFENCE_WORDS[step].used, "defends")), "defence"
            told.steps = lines(told.steps, side(self._result(target, tested), title, roller=target))
            told.brief = dotted(told.brief, f"{word} {tested.hits}")
        return told

    def _headline(self, blow: LazuurBlow, *, waits: bool) -> Text:
        user, target = named(self._user), named(blow.target)
        if not any(source.track for source in self._deed.use.sources):
            failure = "resisted" if blow.steps else "no effect"
            return dotted(subject(self._deed, blow), "" if blow.lands else failure)
        if not blow.lands:
            return say(user, " misses ", target)
        harm = f"would deal {_harm_in_words(blow.effect)}" if waits else _harm_in_words(blow.effect)
        return dotted(say(user, " hits ", target), f"Net {blow.hits}" if blow.rolled else "", harm)

    def _drain(self) -> Body:
        own, caster = cast("LazuurBlow", self._deed.own), self._user
        if not own.steps:
            return ()
        result = self._result(caster, own.steps["resistance"])
        title = say(named(caster), "'s resistance to drain", secret(caster, f" {own.incoming}"))
        return lines(side(result, title, roller=caster), bold(f"Drain: {_harm_in_words(own.effect)}"))

    def _result(self, roller: Avatar, tested: Tested) -> Result:
        result = LazuurTest(self._table, roller, tested.test, step=True).show(tested.pool, tested.thrown)
        if result.buttons:
            self._buttons.setdefault(roller.id, told_apart(result.buttons, named(roller)))
        return result


def _harm_in_words(effect: Effect) -> str:
    return f"{effect.damage} {effect.track.title()}" if effect.damage else "no damage"
