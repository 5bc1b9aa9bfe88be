"""What has happened at the table."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import on_press, slash_command
from bot.commands.option_types import Suggested, suggest_known
from bot.replies.reply import Action, Body, Button, Reply, heading, lines, small
from bot.replies.spans import Reference, Text, mention, struck
from bot.storage.entry import Entry
from bot.storage.journal_queries import NEWEST
from bot.table import visibility
from bot.table.call import Press
from bot.table.records import AnyCharacter
from bot.table.table import Table
from bot.table.visibility import named

PAGE = 10


class HistoryPage(Action, frozen=True, tag="history"):
    character: str
    """Empty for everyone's."""
    before: int


class History(Cog):
    @slash_command()
    async def history(
        self,
        table: Table,
        character: Annotated[str | None, Suggested("Only this character's", suggest_known)] = None,
    ) -> Reply:
        """The table's rolls and changes, newest first"""
        return await _page(table, table.characters.find(character) if character else None, NEWEST)

    @on_press(HistoryPage)
    async def turn_page(self, table: Table, page: HistoryPage, _press: Press) -> Reply:
        character = table.character_or_refuse(page.character) if page.character else None
        reply = await _page(table, character, page.before)
        reply.in_place = True
        return reply


async def _page(table: Table, character: AnyCharacter | None, before: int) -> Reply:
    key, title = "", heading("History")
    if character:
        key, title = character.id, heading(named(character), "'s history")
    entries = await table.journal.history(
        visibility.entries_seen(table, character), character=key, before=before, most=PAGE + 1
    )
    body, shown = lines(title), 0
    for entry in entries[:PAGE]:
        longer = lines(body, _row(table, entry))
        if shown and len(table.call.paginate(longer)) > 1:
            break
        body, shown = longer, shown + 1
    if not entries:
        body = lines(body, "Nothing yet.")
    buttons = []
    if before != NEWEST:
        buttons.append(Button("Newest", HistoryPage(key, NEWEST).id))
    if shown < len(entries):
        buttons.append(Button("Older", HistoryPage(key, entries[shown - 1].revision).id))
    return Reply(body, buttons, private=True)


def _row(table: Table, entry: Entry) -> Body:
    summary = visibility.summary_seen(table, entry)
    notes: list[Text] = [Reference("time", entry.at), mention(entry.member)]
    if entry.visibility != "public":
        notes.append("private")
    if entry.undone:
        summary = struck(summary)
        notes.append("undone")
    return lines(summary, small(*notes))
