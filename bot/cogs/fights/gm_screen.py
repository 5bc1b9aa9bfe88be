"""A GM's own commands: the screen, and the turn of the day."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.waiting import with_waiting
from bot.commands.handlers import on_press, slash_command
from bot.fights.cards import GmScreen, gm_screen
from bot.fights.repertoire import start_new_day
from bot.replies.reply import Reply, heading, hint, lines
from bot.table.call import Press, Rank
from bot.table.records import Character
from bot.table.table import Table


class Screen(Cog):
    gm = app_commands.Group(name="gm", description="The GM's own commands")

    @slash_command(Rank.GM, group=gm)
    async def screen(self, table: Table) -> Reply:
        """Everyone's numbers, for your eyes only"""
        return await with_waiting(table, gm_screen(table))

    @on_press(GmScreen)
    async def screen_pressed(self, table: Table, _screen_action: GmScreen, _press: Press) -> Reply:
        table.require(Rank.GM, "see everyone's numbers")
        return await with_waiting(table, gm_screen(table))

    @slash_command(Rank.GM, group=gm)
    def new_day(self, table: Table) -> Reply:
        """Begin a new day, for what can be done once a day"""
        start_new_day(table)
        for character in list(table.records.all(Character).values()):
            table.game_of(character).start_day(table, character)
        again = hint("Whatever is once a day can be done again.")
        return Reply(lines(heading("A new day"), again), summary="A new day")
