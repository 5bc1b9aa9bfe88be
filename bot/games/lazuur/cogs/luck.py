"""Lazuur's Luck, and the Critical Successes that bring it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import Offered, on_offer, slash_command
from bot.commands.option_types import Number, Own
from bot.games.lazuur.boxes import Avatar, show_luck
from bot.games.lazuur.lazuur_game import LAZUUR
from bot.games.lazuur.pool_tests import CriticalOnOffer, RegainLuck, luck_on_offer, result_of
from bot.layouts.roll_layout import roll_reply
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import Reply, heading, lines, small
from bot.replies.spans import say
from bot.rolls.sequels import carry_on, check_may_revise
from bot.table import visibility
from bot.table.rolls import Byline
from bot.table.table import Table
from bot.table.visibility import confided, named
from engine.lazuur.avatar import HIGHEST_RATING
from engine.lazuur.damage_trackers import burn_luck, luck_left, regain_luck, spend_luck
from engine.refusal import Refusal

Points = Annotated[int, Number("Points of Luck", 1, HIGHEST_RATING)]


class LazuurLuck(GroupCog, name="luck", description="Lazuur: spend, regain or burn Luck"):
    @slash_command()
    def spend(self, table: Table, points: Points, character: Own = None) -> Reply:
        """Lazuur: spend Luck. Two or more points allow an impossible attempt"""
        who = table.characters.controlled_one(character, LAZUUR)
        with _pointing_to("A Critical Success or `/luck regain` restores it."):
            tracker = spend_luck(who.sheet, who.tracker, points)
        return _changed(table, who.updated(tracker=tracker), f"spends {points}")

    @slash_command()
    def regain(self, table: Table, points: Points, character: Own = None) -> Reply:
        """Lazuur: regain spent Luck"""
        return _regain(table, table.characters.controlled_one(character, LAZUUR), points)

    @slash_command()
    def burn(self, table: Table, points: Points, character: Own = None) -> Reply:
        """Lazuur: lose Luck for good, to survive a full Overflow"""
        who = table.characters.controlled_one(character, LAZUUR)
        sheet, tracker = burn_luck(who.sheet, who.tracker, points)
        burned = who.updated(sheet=sheet, tracker=tracker)
        table.records.put(burned)
        survives = " and survives" if tracker.overflow < who.tracker.overflow else ""
        burns = say(named(who), f" burns {points}{survives} · {show_luck(burned)}")
        return confided(report(table, [Outcome(burned, burns)]), [who])

    @on_offer(RegainLuck)
    def regain_pressed(self, table: Table, offered: Offered[RegainLuck]) -> Reply:
        return _regain(table, visibility.controlled(table, offered.data.character), 1)

    @on_offer(CriticalOnOffer)
    async def take_the_critical(self, table: Table, offered: Offered[CriticalOnOffer]) -> Reply:
        roll = offered.data
        series = await carry_on(table, offered.entry, None)
        await check_may_revise(table, series, series.first.member, roll.character)
        buttons = luck_on_offer(table, table.character(roll.character))
        thrown = roll.throw
        result = result_of(thrown, thrown.verdict, roll.need, roll.caption, buttons)
        return roll_reply(result, Byline(roll.who, roll.label))


@contextmanager
def _pointing_to(remedy: str) -> Iterator[None]:
    """The rules know no commands, so their refusals get the remedy here."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.cause, hint=remedy) from None


def _regain(table: Table, character: Avatar, points: int) -> Reply:
    with _pointing_to(f"To raise its maximum, use `/character set luck {character.sheet.rating('Luck') + 1}`."):
        tracker = regain_luck(character.sheet, character.tracker, points)
    gained = luck_left(character.sheet, tracker) - luck_left(character.sheet, character.tracker)
    return _changed(table, character.updated(tracker=tracker), f"regains {gained}")


def _changed(table: Table, character: Avatar, did: str) -> Reply:
    table.records.put(character)
    unset = None if "Luck" in character.sheet.attributes else small("Luck is not set, so it is taken as 1.")
    return confided(Reply(lines(heading(named(character), f" {did} · {show_luck(character)}"), unset)), [character])
