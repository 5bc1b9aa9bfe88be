"""Taking a change back. The journal holds each record as it was, so no command needs an inverse."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.option import Member
from bot.cogs.press import Press, entry_of, on_press
from bot.replies.trackers import Outcome, report
from bot.storage.entry import Change, Entry
from bot.table import lost
from bot.table.call import Rank
from bot.table.cast import check_names, check_room_for, remove_character
from bot.table.codec import decode
from bot.table.markdown import lines, mention
from bot.table.records import KINDS, AnyCharacter, Character, Record
from bot.table.reply import Reply, RichRefusal
from bot.table.table import Table
from engine.refusal import Refusal


class Undo(Cog):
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

    @on_press("undo")
    async def pressed(self, table: Table, press: Press) -> Reply:
        entry = await entry_of(table, press.argument)
        if entry.member != table.member:
            table.require(Rank.GM, "undo someone else's change")
        if entry.undone:
            raise Refusal("That has already been undone.")
        return await _undo(table, entry)


async def _undo(table: Table, entry: Entry) -> Reply:
    table.require(Rank(entry.rank), "undo that change")
    if entry.by_dice:
        table.require(Rank.GM, "undo a change that dice decided")
    pairs = [(_record(table, change, change.before), _record(table, change, change.after)) for change in entry.changes]
    for change, (_, after) in zip(entry.changes, pairs, strict=True):
        if table.records.get(KINDS[change.kind], change.key) != after:
            raise await _in_the_way(table, entry, change)
    returning = [
        before
        for before, after in pairs
        if isinstance(before, Character) and before.name != getattr(after, "name", None)
    ]
    _check_return(table, returning)
    for before, after in pairs:
        if before:
            table.records.put(before)
        elif isinstance(after, Character):
            remove_character(table, after)
        elif after:
            table.records.drop(type(after), after.id)
    table.amend(entry, undone=True)
    lost.withdraw(table, entry.member, entry.id)
    table.draft.traces += entry.traces
    table.draft.continues(entry)
    table.draft.undoable = False
    return _undone(
        table, entry, [before for before, _ in pairs if isinstance(before, Character) and before.id in entry.subjects]
    )


def _record(table: Table, change: Change, data: object) -> Record | None:
    return None if data is None else decode(table.library.games, change.kind, data)


def _check_return(table: Table, returning: list[AnyCharacter]) -> None:
    """A deleted or renamed character's name may have been taken since."""
    if returning:
        check_room_for(table, sum(table.characters.get(character.id) is None for character in returning))
        try:
            check_names(table, [character.name for character in returning], renaming=returning[0].id)
        except Refusal:
            raise Refusal(
                "That cannot be undone: another character has since taken the name. Rename that one first."
            ) from None


async def _in_the_way(table: Table, entry: Entry, change: Change) -> Refusal:
    later = await table.journal.change_since(entry, change)
    if later and (
        table.gm or later.visibility == "public" or (later.member == table.member and later.visibility != "npc")
    ):
        return RichRefusal(
            "A later change is in the way. Undo this one first:", more=f"{later.summary} ({mention(later.member)})"
        )
    return Refusal(
        "A later change is in the way, so that can no longer be undone. Set things right by hand, or ask a GM."
    )


def _undone(table: Table, entry: Entry, restored: list[AnyCharacter]) -> Reply:
    private = entry.visibility != "public"
    if entry.visibility == "npc":
        table.draft.visibility = "npc"
    trackers = report(table, [Outcome(it, table.name(it)) for it in restored], private=private).text if restored else ""
    summary = f"Undone: {entry.summary}"
    return Reply(lines(f"**Undone:** {entry.summary}", trackers), private=private, summary=summary)
