"""Lazuur's abilities and defences at the table."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from typing import cast, get_args

from msgspec.structs import replace

from bot.fights.combat import Combat, DeedText, Move
from bot.games.lazuur.deed_text import DEFENCE_WORDS, Telling, harm_in_words
from bot.games.lazuur.sheets import LazuurSheets
from bot.games.lazuur.trackers import Avatar
from bot.replies.reply import Button, Reply, heading, lines, small
from bot.replies.spans import Text, say
from bot.table.fights.sides import is_down
from bot.table.records.fights import Fight
from bot.table.table import Table
from bot.table.visibility import called, named, secret
from engine.fights.resolver import Deed, Use, conditions_in_force
from engine.lazuur.assembly import pool_for
from engine.lazuur.attack import UNARMED, attack_test, defence_in_force, unarmed
from engine.lazuur.blows import LazuurBlow, LazuurEffect, LazuurRules, Tested
from engine.lazuur.reading.lazuur_rolls import read_modifier, read_test
from engine.lazuur.spec import RollSpec
from engine.lazuur.tracker import lengths, status, without_assists
from engine.lazuur.weapons import Defence, LazuurAbility
from engine.refusal import Refusal, listing
from engine.text import beginning_with, counted, find_one, fold

_DAMAGE_CODE = re.compile(r"\d ?[ps]", re.IGNORECASE)


class LazuurCombat(Combat):
    rules = LazuurRules()
    effect_type = LazuurEffect
    defences = get_args(Defence)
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
            if written := LazuurSheets().read_sheet(kind + typed).abilities:
                return written[0]
        hint = f"{character.name} has {listing(weapons, 'and')}. Write any other out: `chair 4S`."
        return weapons[find_one(typed, weapons, "weapon or spell", hint)]

    def figures(self, character: Avatar, ability: LazuurAbility) -> list[str]:
        figures = [f"{ability.damage} {ability.track.title()}"] if ability.track else []
        if ability.ap:
            figures.append(f"AP {ability.ap}")
        if ability.drain:
            figures.append(f"drain {ability.drain}{'P' if ability.drain_track == 'physical' else ''}")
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
        return say(named(target), f" takes {harm_in_words(effect)}") if effect.track else ""

    def tell(
        self, table: Table, deed: Deed[LazuurAbility, Tested | None, LazuurBlow], waiting: Collection[str]
    ) -> DeedText:
        return Telling(table, deed).told(waiting)

    def defend(self, table: Table, character: Avatar, defence: str, modifier: int) -> Reply:
        if obstacle := _why_down(character, "defend"):
            raise Refusal(obstacle)
        if modifier:
            raise Refusal("In Lazuur that is a condition: `/condition add Cover +2 applies:defence`.")
        table.records.put(character.updated(tracker=replace(character.tracker, defence=cast("Defence", defence))))
        words = DEFENCE_WORDS[defence]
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
            for defence, words in DEFENCE_WORDS.items()
            if defence != in_force
        ]

    def turn_remark(self, table: Table, acting: Sequence[Avatar]) -> Text:
        first = acting[0]
        return secret(first, f"Defence: {defence_in_force(first.sheet, first.tracker)}")


def _why_down(character: Avatar, to_do: str) -> str:
    state = status(lengths(character.sheet), character.tracker)
    return f"{character.name} is {state}, and cannot {to_do}." if state else ""
