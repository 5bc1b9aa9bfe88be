"""Buying dice for an Aurora roll, one a press."""

from discord.ext.commands import Cog
from msgspec.structs import replace

from bot.commands.buttons import Offered, on_offer
from bot.commands.sequels import carry_on, check_may_revise
from bot.games.aurora.results import OpenRoll, result_of, with_a_die_bought
from bot.layouts.rolls import roll_reply
from bot.replies.reply import Reply
from bot.table.rolls import Byline
from bot.table.table import Table


class AuroraBuying(Cog):
    @on_offer(OpenRoll)
    async def buy(self, table: Table, offered: Offered[OpenRoll]) -> Reply:
        series = await carry_on(table, offered.entry, offered.data.first)
        await check_may_revise(table, series, series.first.member, offered.data.character)
        roll = with_a_die_bought(table, replace(offered.data, first=series.first.id))
        return roll_reply(result_of(table, roll, "single"), Byline(roll.who, roll.label))
