"""Buying dice for an Aurora roll, one a press."""

from discord.ext.commands import Cog

from bot.commands.buttons import Offered, on_offer
from bot.games.aurora.results import DieOnOffer, die_on_offer, result_of
from bot.layouts.rolls import roll_reply
from bot.replies.reply import Reply
from bot.table.rolls import Byline
from bot.table.table import Table
from engine.aurora.throw import buy_a_die


class AuroraBuying(Cog):
    @on_offer(DieOnOffer, changes_roll=True)
    def buy(self, table: Table, offered: Offered[DieOnOffer]) -> Reply:
        roll = offered.data
        thrown, byline = buy_a_die(roll.throw.restore(), table.dice), Byline(roll.who, roll.label)
        table.count("Dice bought")
        return roll_reply(result_of(thrown, roll.caption, die_on_offer(table, thrown, roll.caption, byline)), byline)
