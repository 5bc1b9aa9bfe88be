"""Avalore's attacks, defences and healing, as shared code sees them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import msgspec

from bot.fights.combat import Attack, Blow, Combat, Deed, Pending
from bot.fights.consent import Terms, why_it_waits
from bot.games.avalore.checks import count_criticals
from bot.games.avalore.exchanges import deed, footnote, show_effect, steps, verdict_of
from bot.games.avalore.faces import dice_against
from bot.games.avalore.scene import Adventurer, change, put
from bot.games.avalore.shapes import StoredEffect
from bot.layouts.trackers import Outcome
from bot.replies.blocks import Body, heading, hint, lines
from bot.replies.text import Text, say
from bot.table.table import Table
from bot.table.turns import fight_of, spend_actions
from bot.table.visibility import called, named, secret
from engine.avalore import attack as rules
from engine.avalore.equipment import BLOCK, WEAPONS, find_weapon
from engine.avalore.exchange import Effect, Exchange, affect_attacker, affect_target, roll_attack
from engine.avalore.stealth import hidden_from
from engine.avalore.tracker import Stance, heal
from engine.refusal import Refusal


class AvaloreCombat(Combat):
    actions_a_turn = 2
    defences = ("evade", "block")
    common_weapons = tuple(WEAPONS)

    def weapon_names(self, character: Adventurer) -> Sequence[str]:
        return [character.sheet.weapon]

    def can_target(self, attacker: Adventurer, target: Adventurer) -> bool:
        return not hidden_from(target.tracker, attacker.id)

    def attack(self, table: Table, attack: Attack) -> Deed:
        attacker, target = attack.attacker, attack.targets[0]
        if attack.targets[1:]:
            raise Refusal("Name one target.")
        if not attack.area:
            check_in_sight(table, attacker, target)
        modifier = table.game_of(attacker).read_modifier(attack.modifier or "0")
        asked = rules.Attack(find_weapon(attack.weapon or attacker.sheet.weapon), modifier, attack.damage)
        with dice_against(table, target, attack.faces) as dice:
            exchange = roll_attack(dice, attacker, target, asked)
        terms = Terms(damage_given=attack.damage is not None, modifier_given=bool(modifier))
        return settle(table, attacker, target, exchange, why_it_waits(table, attacker, target, terms))

    def apply(self, table: Table, actor: Adventurer | None, target: Adventurer, effect: Any) -> Deed:
        attacker, befalls = actor or target, msgspec.convert(effect, StoredEffect).restore()
        _affect(table, attacker, target, befalls)
        return Deed(attacker, [Blow(target, show_effect(befalls, named(target)))])

    def defend(self, table: Table, character: Adventurer, defence: str, modifier: int) -> Body:
        if defence == "block" and character.sheet.shield not in BLOCK:
            raise Refusal(
                f"{character.name} has no shield. Add one with `/character set shield small`, or `/defend evade`."
            )
        put(table, character, replace(character.tracker, stance=cast("Stance", defence)))
        state = "Blocking" if defence == "block" else "Evading"
        until = (
            "their next turn"
            if fight_of(table, character)
            else f"`/condition remove {state.lower()}`, or a turn in a fight"
        )
        return lines(heading(named(character), f" is {state}"), hint(f"Until {until}"))

    def heal(self, table: Table, character: Adventurer, track: str, amount: int) -> Outcome:
        put(table, character, heal(character.sheet, character.tracker, amount))
        healed = min(amount, character.tracker.damage, character.sheet.hp)
        return Outcome(
            character, say(named(character), " heals ", secret(character, str(healed or "no"), str(amount)), " damage")
        )


def check_in_sight(table: Table, attacker: Adventurer, target: Adventurer) -> None:
    if hidden_from(target.tracker, attacker.id):
        raise Refusal(
            f"{called(table, target)} is Hidden from {attacker.name}. "
            "Find them with `/stealth detect`, or use an area attack: `/attack` with `area:true`."
        )


def settle(
    table: Table, attacker: Adventurer, target: Adventurer, exchange: Exchange, why: Text, note: Text = ""
) -> Deed:
    """`why` is the reason for which its effect waits, if it does. `note` is for when an outcome takes effect."""
    fight = fight_of(table, attacker)
    turn = fight.turn if fight else None
    spend_actions(table, attacker, 1)
    change(table, [attacker], lambda scene: affect_attacker(scene, attacker.id, exchange, turn))
    if exchange.strike:
        count_criticals(table, exchange.strike.roll)
    waits = bool(why) and exchange.effect != Effect()
    blow = Blow(target, verdict_of(exchange, named(attacker), named(target), waiting=waits))
    blow.steps = steps(table, exchange, attacker, target)
    if waits:
        blow.pending = Pending(why, StoredEffect.of(exchange.effect))
    else:
        _affect(table, attacker, target, exchange.effect)
    closing = lines(
        note if exchange.effect.outcome and not waits else "", footnote(deed(exchange, named(attacker), named(target)))
    )
    return Deed(attacker, [blow], closing=closing)


def _affect(table: Table, attacker: Adventurer, target: Adventurer, effect: Effect) -> None:
    change(table, [attacker, target], lambda scene: affect_target(scene, attacker.id, target, effect))
