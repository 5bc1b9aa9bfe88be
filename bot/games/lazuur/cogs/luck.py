"""Lazuur's Luck, and the Critical Successes that bring it back."""

from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.cogs.command import at_table
from bot.cogs.option import Number
from bot.cogs.options import Own
from bot.cogs.press import Offered, on_offer
from bot.games.lazuur.game import LAZUUR
from bot.games.lazuur.rolls import Avatar, CriticalOnOffer, luck_on_offer, result_of
from bot.games.lazuur.trackers import show_luck
from bot.replies.rolls import roll_reply
from bot.replies.trackers import Outcome, report
from bot.table.game import Byline
from bot.table.markdown import lines
from bot.table.reply import Reply
from bot.table.table import Table
from engine.lazuur import luck
from engine.lazuur.stats import HIGHEST_RATING

Points = Annotated[int, Number("Points of Luck", 1, HIGHEST_RATING)]


class LazuurLuck(GroupCog, name="luck", description="Lazuur: spend, regain or burn Luck"):
    @app_commands.command()
    @at_table()
    def spend(self, table: Table, points: Points, character: Own = None) -> Reply:
        """Lazuur: spend Luck. Two or more points allow an impossible attempt"""
        who = table.characters.acting(character, LAZUUR)
        return _changed(table, replace(who, tracker=luck.spend(who.sheet, who.tracker, points)), f"spends {points}")

    @app_commands.command()
    @at_table()
    def regain(self, table: Table, points: Points, character: Own = None) -> Reply:
        """Lazuur: regain spent Luck"""
        return _regain(table, table.characters.acting(character, LAZUUR), points)

    @app_commands.command()
    @at_table()
    def burn(self, table: Table, points: Points, character: Own = None) -> Reply:
        """Lazuur: lose Luck for good, to survive a full Overflow"""
        who = table.characters.acting(character, LAZUUR)
        sheet, tracker = luck.burn(who.sheet, who.tracker, points)
        table.records.put(burned := replace(who, sheet=sheet, tracker=tracker))
        survives = " and survives" * (tracker.overflow < who.tracker.overflow)
        heading = f"{table.name(who)} burns {points}{survives} · {show_luck(burned)}"
        return report(table, [Outcome(burned, heading)], private=who.npc)

    @on_offer("luck", str)
    def regain_pressed(self, table: Table, offered: Offered[str]) -> Reply:
        return _regain(table, table.characters.controlled(table.characters.still(offered.data)), 1)

    @on_offer("critical", CriticalOnOffer, changes_roll=True)
    def take_the_critical(self, table: Table, offered: Offered[CriticalOnOffer]) -> Reply:
        roll = offered.data
        buttons = luck_on_offer(table, table.characters.get(roll.character))
        result = result_of(roll.throw, roll.throw.verdict, roll.need, roll.caption, buttons)
        return roll_reply(result, Byline(roll.who, roll.label))


def _regain(table: Table, character: Avatar, points: int) -> Reply:
    tracker = luck.regain(character.sheet, character.tracker, points)
    gained = luck.luck_left(character.sheet, tracker) - luck.luck_left(character.sheet, character.tracker)
    return _changed(table, replace(character, tracker=tracker), f"regains {gained}")


def _changed(table: Table, character: Avatar, did: str) -> Reply:
    table.records.put(character)
    unset = "" if "Luck" in character.sheet.attributes else "-# Luck is not set, so it is taken as 1."
    return Reply(lines(f"### {table.name(character)} {did} · {show_luck(character)}", unset), private=character.npc)
