"""Settling an attack or a maneuver: at once, or when whoever controls the target agrees."""

from discord.ext.commands import Cog

from bot.commands.buttons import Offered, on_offer
from bot.games.avalore.checks import count_criticals
from bot.games.avalore.exchanges import aftermath, deed, footnote, show_effect, steps, verdict_of
from bot.games.avalore.scene import Adventurer, change, fight_of, with_grapples
from bot.games.avalore.shapes import StoredEffect
from bot.games.avalore.staleness import attacker_grounds, changed, target_grounds
from bot.replies.actions import Action
from bot.replies.blocks import heading, lines
from bot.replies.reply import Button, Reply
from bot.replies.text import Text, say
from bot.table import visibility
from bot.table.table import Table
from bot.table.visibility import called, named
from engine.avalore.exchange import Effect, Exchange, affect_attacker, affect_target
from engine.refusal import Refusal, listing


class Waiting(Action, frozen=True, tag="consent"):
    """An effect that waits for Apply or Decline."""

    attacker: str
    target: str
    effect: StoredEffect
    attacker_grounds: dict[str, int]
    target_grounds: dict[str, int]
    deed: Text
    note: Text


class AvaloreConsent(Cog):
    @on_offer(Waiting)
    def answer(self, table: Table, offered: Offered[Waiting]) -> Reply:
        waiting = offered.data
        if target := table.character(waiting.target):
            visibility.check_control(table, target)
        table.entry.continues(offered.entry)
        if offered.choice == "decline":
            return Reply(lines(heading("Declined: ", waiting.deed)), summary=say("Declined: ", waiting.deed))
        attacker, target = table.character_or_refuse(waiting.attacker), table.character_or_refuse(waiting.target)
        _check_grounds(table, waiting, attacker, target)
        before = with_grapples(table, [target, attacker])
        _affect(table, attacker, target, waiting.effect.restore())
        table.entry.by_dice, table.entry.by_hand = True, offered.entry.details.by_hand
        verdict = show_effect(waiting.effect.restore(), named(target))
        body = lines(heading(verdict), waiting.note, aftermath(table, before), footnote(waiting.deed))
        return Reply(body, summary=say(waiting.deed, ", applied: ", verdict))


def needs_consent(table: Table, attacker: Adventurer, target: Adventurer, *, by_the_book: bool = True) -> bool:
    """Joining a fight is consent to what the rules deal, on the attacker's turn."""
    fight = fight_of(table, target)
    return not (table.controls(target) or (by_the_book and fight and fight.order.acting == attacker.id))


def settle(
    table: Table, attacker: Adventurer, target: Adventurer, exchange: Exchange, *, ask: bool, note: Text = ""
) -> Reply:
    """`note` is for when the maneuver's outcome takes effect."""
    before, fight = with_grapples(table, [target, attacker]), fight_of(table, attacker)
    turn = fight.turn if fight else None
    change(table, [attacker], lambda scene: affect_attacker(scene, attacker.id, exchange, turn))
    if exchange.strike:
        count_criticals(table, exchange.strike.roll)
    who, whom = named(attacker), named(target)
    waits, what = ask and exchange.effect != Effect(), deed(exchange, who, whom)
    note, buttons = note if exchange.effect.outcome else "", []
    if waits:
        buttons = _ask(table, attacker, target, exchange.effect, what, note)
        note = f"Waiting for {'a GM' if target.npc else 'their player'} to apply or decline this."
    else:
        _affect(table, attacker, target, exchange.effect)
    verdict = verdict_of(exchange, who, whom, waiting=waits)
    shown = steps(table, exchange, attacker, target)
    body = lines(heading(verdict), shown, note, aftermath(table, before), footnote(what))
    return Reply(body, buttons, summary=say(what, ": ", verdict))


def _affect(table: Table, attacker: Adventurer, target: Adventurer, effect: Effect) -> None:
    change(table, [attacker, target], lambda scene: affect_target(scene, attacker.id, target, effect))


def _ask(
    table: Table, attacker: Adventurer, target: Adventurer, effect: Effect, what: Text, note: Text
) -> list[Button]:
    """The two buttons share one offer, so that pressing either uses up both."""
    attacker, target = table.current(attacker), table.current(target)
    grounds = attacker_grounds(attacker, effect), target_grounds(target, attacker)
    offer = table.offer("Apply", Waiting(attacker.id, target.id, StoredEffect.of(effect), *grounds, what, note))
    return [offer.choosing("apply"), offer.choosing("decline", "Decline", "secondary")]


def _check_grounds(table: Table, waiting: Waiting, attacker: Adventurer, target: Adventurer) -> None:
    sides = (
        (target, changed(waiting.target_grounds, target_grounds(target, attacker))),
        (attacker, changed(waiting.attacker_grounds, attacker_grounds(attacker, waiting.effect.restore()))),
    )
    if changes := [f"{called(table, who)}'s {listing(names, 'and')}" for who, names in sides if names]:
        raise Refusal(f"{listing(changes, 'and')} changed after that was rolled. Decline it, and have it rolled again.")
