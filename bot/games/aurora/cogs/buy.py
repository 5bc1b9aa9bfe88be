"""Buying dice for an Aurora roll, one a press."""

from dataclasses import replace

from discord.ext.commands import Cog

from bot.cogs.press import Offered, on_offer
from bot.games.aurora.results import DieOnOffer, die_on_offer, result_of
from bot.replies.rolls import roll_reply
from bot.table.game import Byline
from bot.table.reply import Reply
from bot.table.table import Table
from engine.aurora.throw import buy_a_die


class AuroraBuying(Cog):
    @on_offer("buy", DieOnOffer, changes_roll=True)
    def buy(self, table: Table, offered: Offered[DieOnOffer]) -> Reply:
        roll = replace(offered.data, throw=buy_a_die(offered.data.throw, table.dice))
        table.count("Dice bought")
        return roll_reply(result_of(roll.throw, roll.caption, die_on_offer(table, roll)), Byline(roll.who, roll.label))
