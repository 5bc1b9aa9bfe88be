"""Settling an attack or a maneuver: at once, or when whoever controls the target agrees."""

from collections.abc import Mapping
from dataclasses import dataclass

from discord.ext.commands import Cog

from bot.cogs.press import Offered, on_offer
from bot.games.avalore.checks import count_criticals
from bot.games.avalore.exchanges import aftermath, deed, footnote, heading, show_effect, steps
from bot.games.avalore.footing import attacker_footing, changed, target_footing
from bot.games.avalore.scene import Adventurer, called, change, fight_of, with_grapples
from bot.table.markdown import lines
from bot.table.reply import Button, Reply
from bot.table.table import Table
from engine.avalore.exchange import Effect, Exchange, affect_attacker, affect_target
from engine.refusal import Refusal
from engine.text import listing


@dataclass(frozen=True)
class Waiting:
    attacker: str
    target: str
    effect: Effect
    attacker_footing: Mapping[str, int]
    target_footing: Mapping[str, int]
    deed: str
    note: str


class AvaloreConsent(Cog):
    @on_offer("consent", Waiting)
    def answer(self, table: Table, offered: Offered[Waiting]) -> Reply:
        waiting = offered.data
        if target := table.characters.get(waiting.target):
            table.characters.controlled(target)
        table.draft.continues(offered.entry)
        if offered.choice == "decline":
            return Reply(f"### Declined: {waiting.deed}", summary=f"Declined: {waiting.deed}")
        attacker, target = table.characters.still(waiting.attacker), table.characters.still(waiting.target)
        _check_footing(table, waiting, attacker, target)
        before = with_grapples(table, [target, attacker])
        _affect(table, attacker, target, waiting.effect)
        table.draft.by_dice, table.draft.by_hand = True, offered.entry.by_hand
        verdict = show_effect(waiting.effect, table.name(target))
        text = lines(f"### {verdict}", waiting.note, aftermath(table, before), footnote(waiting.deed))
        return Reply(text, summary=f"{waiting.deed}, applied: {verdict}")


def needs_consent(table: Table, attacker: Adventurer, target: Adventurer, *, by_the_book: bool = True) -> bool:
    """Joining a fight is consent to what the rules deal, on the attacker's turn."""
    fight = fight_of(table, target)
    return not (table.characters.controls(target) or (by_the_book and fight and fight.order.acting == attacker.id))


def settle(
    table: Table, attacker: Adventurer, target: Adventurer, exchange: Exchange, *, ask: bool, note: str = ""
) -> Reply:
    """`note` is Markdown for when the maneuver's outcome takes effect."""
    before, fight = with_grapples(table, [target, attacker]), fight_of(table, attacker)
    turn = fight.turn if fight else None
    change(table, [attacker], lambda scene: affect_attacker(scene, attacker.id, exchange, turn))
    _keep_statistics(table, exchange, target)
    who, whom = table.name(attacker), table.name(target)
    waits, what = ask and exchange.effect != Effect(), deed(exchange, who, whom)
    note, buttons = note if exchange.effect.outcome else "", []
    if waits:
        buttons = _ask(table, attacker, target, exchange.effect, what, note)
        note = f"Waiting for {'a GM' if target.npc else 'their player'} to apply or decline this."
    else:
        _affect(table, attacker, target, exchange.effect)
    verdict = heading(exchange, who, whom, waiting=waits)
    shown = steps(table, exchange, attacker, target)
    text = lines(f"### {verdict}", shown, note, aftermath(table, before), footnote(what))
    return Reply(text, buttons, summary=f"{what}: {verdict}")


def _affect(table: Table, attacker: Adventurer, target: Adventurer, effect: Effect) -> None:
    change(table, [attacker, target], lambda scene: affect_target(scene, attacker.id, target, effect))


def _ask(table: Table, attacker: Adventurer, target: Adventurer, effect: Effect, what: str, note: str) -> list[Button]:
    """The two buttons share one offer, so that pressing either uses up both."""
    attacker, target = table.characters.again(attacker), table.characters.again(target)
    footings = attacker_footing(attacker, effect), target_footing(target, attacker)
    offer = table.offer("Apply", "consent", Waiting(attacker.id, target.id, effect, *footings, what, note))
    return [offer.choosing("apply"), Button("Decline", f"{offer.id}:decline")]


def _check_footing(table: Table, waiting: Waiting, attacker: Adventurer, target: Adventurer) -> None:
    sides = (
        (target, changed(waiting.target_footing, target_footing(target, attacker))),
        (attacker, changed(waiting.attacker_footing, attacker_footing(attacker, waiting.effect))),
    )
    if changes := [f"{called(table, who)}'s {listing(names, 'and')}" for who, names in sides if names]:
        raise Refusal(f"{listing(changes, 'and')} changed after that was rolled. Decline it, and have it rolled again.")


def _keep_statistics(table: Table, exchange: Exchange, target: Adventurer) -> None:
    if strike := exchange.strike:
        count_criticals(table, strike.roll)
        # A d2 or a d3 in someone's statistics would tell an NPC's armour.
        table.draft.hidden_dice |= bool(target.npc and strike.damage and strike.damage.faces)
