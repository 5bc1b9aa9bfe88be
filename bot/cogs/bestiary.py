"""The bestiary: sheets that NPCs are made from, which only GMs see."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.system_option import SystemKey
from bot.commands.command import at_table
from bot.commands.option_types import FreeText
from bot.replies.blocks import heading, lines
from bot.replies.reply import Reply
from bot.replies.text import bold, dotted, prose
from bot.table import limits
from bot.table.call import Rank
from bot.table.characters import read_name
from bot.table.records.characters import Template
from bot.table.sheet_checks import read_stats
from bot.table.table import Table
from engine.text import find_one, fold
from engine.traits import SHEET_LENGTH


class Bestiary(Cog):
    bestiary = app_commands.Group(name="bestiary", description="Sheets to make NPCs from")

    @bestiary.command()
    @at_table(Rank.GM)
    def add(
        self,
        table: Table,
        name: Annotated[str, FreeText("The kind of creature: Wolf", limits.NAME_LENGTH)],
        stats: Annotated[str | None, FreeText("Traits: body 2, weapon bite 3P", SHEET_LENGTH)] = None,
        system: SystemKey = None,
    ) -> Reply:
        """Keep a sheet to make NPCs from"""
        name, game = read_name(name), table.game(system)
        sheet = read_stats(game, stats or "")
        table.records.put(Template(fold(name), name, game.key, sheet))
        table.entry.visibility = "npc"
        return Reply(lines(heading(f"{name} is in the bestiary"), game.show_sheet(sheet)))

    @bestiary.command(name="list")
    @at_table(Rank.GM)
    def list_(self, table: Table) -> Reply:
        """The sheets in the bestiary"""
        table.entry.visibility = "npc"
        templates = [it for _, it in sorted(table.records.all(Template).items())]
        rows = [dotted(bold(it.name), table.game(it.game).title) for it in templates]
        return Reply(lines(heading("Bestiary"), *rows or [prose("It is empty. Start with `/bestiary add`.")]))

    @bestiary.command()
    @at_table(Rank.GM)
    def remove(self, table: Table, name: Annotated[str, FreeText("Which to remove", limits.NAME_LENGTH)]) -> Reply:
        """Take a sheet out of the bestiary"""
        names = [it.name for it in table.records.all(Template).values()]
        found = find_one(name, names, "template", "See `/bestiary list`.")
        table.records.drop(Template, fold(found))
        table.entry.visibility = "npc"
        return Reply(lines(heading(f"{found} is out of the bestiary")))
