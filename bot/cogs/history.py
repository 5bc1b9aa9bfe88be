"""What has happened at the table."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs import suggestions
from bot.cogs.command import at_table
from bot.cogs.option import Suggested
from bot.cogs.press import Press, on_press
from bot.storage.entry import Entry
from bot.table.markdown import fits, lines, mention, small
from bot.table.records import AnyCharacter
from bot.table.reply import Button, Reply
from bot.table.table import Table

PAGE = 10
_NEWEST = 1 << 62


class History(Cog):
    @app_commands.command()
    @at_table()
    async def history(
        self,
        table: Table,
        character: Annotated[str | None, Suggested("Only this character's", suggestions.known)] = None,
    ) -> Reply:
        """The table's rolls and changes, newest first"""
        return await _page(table, table.characters.find(character) if character else None, _NEWEST)

    @on_press("history")
    async def turn_page(self, table: Table, press: Press) -> Reply:
        character, before = press.argument.split(":")
        reply = await _page(table, table.characters.still(character) if character else None, int(before))
        reply.in_place = True
        return reply


async def _page(table: Table, character: AnyCharacter | None, before: int) -> Reply:
    key = character.id if character else ""
    entries = await table.journal.history(table.member, gm=table.gm, character=key, before=before, most=PAGE + 1)
    text, shown = f"### {table.name(character)}'s history" if character else "### History", 0
    while shown < min(PAGE, len(entries)) and fits(longer := lines(text, _row(entries[shown]))):
        text, shown = longer, shown + 1
    buttons = [Button("Newest", f"history:{key}:{_NEWEST}")] * (before != _NEWEST)
    if shown < len(entries):
        buttons.append(Button("Older", f"history:{key}:{entries[shown - 1].revision}"))
    return Reply(text if entries else lines(text, "Nothing yet."), buttons, private=True)


def _row(entry: Entry) -> str:
    note = small(
        f"<t:{entry.at}:R>", mention(entry.member), "private" * (entry.visibility != "public"), "undone" * entry.undone
    )
    return lines(f"~~{entry.summary}~~" if entry.undone else entry.summary, note)
