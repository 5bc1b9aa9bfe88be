"""Taking a change back. The journal holds what each record was, so no command needs an inverse."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.buttons import entry_of, on_press
from bot.commands.command import at_table
from bot.commands.option_types import Member
from bot.layouts.entries import summary_line
from bot.layouts.trackers import Outcome, report
from bot.pipeline import lost_replies
from bot.replies.blocks import lines
from bot.replies.common_actions import Undo
from bot.replies.reply import Reply, RichRefusal
from bot.replies.text import LIST, Name, Text, bold, joined, mention, parts_of, say
from bot.replies.walk import people_in
from bot.storage.entry import Entry
from bot.table import visibility
from bot.table.call import Press, Rank
from bot.table.records.characters import AnyCharacter
from bot.table.reversal import IN_THE_WAY, take_back
from bot.table.table import Table
from bot.table.visibility import named
from engine.refusal import Refusal


class Undoing(Cog):
    @app_commands.command()
    @at_table()
    async def undo(
        self, table: Table, member: Annotated[int | None, Member("For a GM: whose change to take back")] = None
    ) -> Reply:
        """Take back your last change, and again for the one before"""
        if member and member != table.member:
            table.require(Rank.GM, "undo someone else's change")
        entry = await table.journal.last_change(member or table.member)
        if entry is None:
            raise Refusal("There is nothing to undo. `/history` shows what has happened.")
        return await _undo(table, entry)

    @on_press(Undo)
    async def pressed(self, table: Table, undo: Undo, _press: Press) -> Reply:
        entry = await entry_of(table, undo.entry)
        if entry.member != table.member:
            table.require(Rank.GM, "undo someone else's change")
        if entry.undone:
            raise Refusal("That has already been undone.")
        return await _undo(table, entry)


async def _undo(table: Table, entry: Entry) -> Reply:
    table.require(Rank(entry.details.rank), "undo that change")
    if entry.details.by_dice:
        table.require(Rank.GM, "undo a change that dice decided")
    await _check_nothing_is_in_the_way(table, entry.id)
    restored = take_back(table, entry.details.changes)
    table.amend(entry, undone=True)
    lost_replies.withdraw(table, entry.member, entry.id)
    return _reversal_reply(table, "Undone", entry, restored)


async def _check_nothing_is_in_the_way(table: Table, entry_id: int) -> None:
    later_id = await table.journal.change_since(entry_id)
    if later_id is None:
        return
    later = await table.journal.listing_of(later_id, visibility.entries_seen(table))
    if later is None or not later.summary:
        raise Refusal(IN_THE_WAY)
    more = lines(say(summary_line(table, later), " (", mention(later.member), ")"))
    raise RichRefusal("A later change is in the way. Undo this one first:", more=more)


def _reversal_reply(table: Table, word: str, entry: Entry, restored: list[AnyCharacter]) -> Reply:
    """As public as the change was, and no more so."""
    private = visibility.keep_audience(table, entry)
    concerned = {it.character for it in people_in(entry.summary) if isinstance(it, Name)}
    trackers = report(table, [Outcome(it, named(it)) for it in restored if it.id in concerned]).body
    body = lines(say(bold(f"{word}:"), " ", summary_line(table, entry)), trackers)
    return Reply(body, private=private, summary=_prefixed(f"{word}: ", entry.summary))


def _prefixed(word: str, summary: Text) -> Text:
    """A list stays a list, so that one character's part can still be taken out of it."""
    first, *others = parts_of(summary)
    return joined([say(word, first), *others], LIST)
