"""Taking a change back. The journal holds what each record was, so no command needs an inverse."""

from typing import Annotated

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.buttons import Offered, entry_of, on_offer, on_press
from bot.commands.command import at_table
from bot.commands.option_types import Member
from bot.fights.cards import CardLog, turn_card
from bot.layouts.entries import summary_line
from bot.layouts.trackers import Outcome, report
from bot.replies.actions import GONE, Action
from bot.replies.blocks import hint, lines
from bot.replies.common_actions import Redo, Undo
from bot.replies.reply import Button, Reply, RichRefusal
from bot.replies.text import LIST, Name, Text, bold, joined, mention, parts_of, say
from bot.replies.walk import people_in
from bot.storage.entry import Entry
from bot.table import visibility
from bot.table.call import Press, Rank
from bot.table.records.characters import AnyCharacter
from bot.table.records.fights import Spent
from bot.table.reversal import IN_THE_WAY, duel_of, take_back
from bot.table.table import Table
from bot.table.visibility import named
from engine.refusal import Refusal


class Agree(Action, frozen=True, tag="agree-to-undo"):
    """One duellist's request to take back what dice decided, which waits for the other."""

    entry: int
    """The change to undo, or the undo to take back."""
    member: int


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
        return await _reverse(table, entry)

    @on_press(Undo)
    async def pressed(self, table: Table, undo: Undo, _press: Press) -> Reply:
        return await _reverse(table, await entry_of(table, undo.entry))

    @on_press(Redo)
    async def redo(self, table: Table, redo: Redo, _press: Press) -> Reply:
        return await _reverse(table, await entry_of(table, redo.undo))

    @on_offer(Agree)
    async def agree(self, table: Table, offered: Offered[Agree]) -> Reply:
        if table.member != offered.data.member:
            raise Refusal("Only the other side of the duel can agree to that.")
        return await _reverse(table, await entry_of(table, offered.data.entry), agreed=True)


async def _reverse(table: Table, entry: Entry, *, agreed: bool = False) -> Reply:
    """Takes back a change, or an undo, which redoes its change. Both take the same permissions."""
    redoing = entry.reverses is not None
    original = await table.journal.reversed_by(entry) if redoing else entry
    if original is None:
        raise Refusal(GONE)
    verb = "redo" if redoing else "undo"
    duel = duel_of(table, original) if original.details.by_dice and not table.gm else ()
    if not (agreed or table.member in duel):
        _check_permission(table, original, verb)
    if original.undone != redoing:
        raise Refusal("That has already been redone." if redoing else "That has already been undone.")
    if entry.details.emptied or original.details.emptied:
        return _pass_over(table, original)
    if not entry.details.changes:
        raise Refusal(GONE)
    await _check_nothing_is_in_the_way(table, entry)
    if not agreed and table.member in duel:
        return _ask_to_agree(table, entry, original, verb, other=next(it for it in duel if it != table.member))
    restored = await take_back(table, entry.details.changes)
    table.entry.reverses, table.entry.quotes = original.id, original.member
    table.amend(original, undone=not redoing)
    reply = _reversal_reply(table, "Redone" if redoing else "Undone", original, restored)
    reply.buttons = [Button("Undo", Undo(original.id).id) if redoing else Button("Redo", Redo(table.call.id).id)]
    if not reply.private and any(change.kind == Spent.KIND for change in entry.details.changes):
        # The card lost its menus when the action was spent.
        reply.menus = turn_card(table, CardLog()).menus
    return reply


def _check_permission(table: Table, entry: Entry, verb: str) -> None:
    if entry.member != table.member:
        table.require(Rank.GM, f"{verb} someone else's change")
    table.require(Rank(entry.details.rank), f"{verb} that change")
    if entry.details.by_dice:
        table.require(Rank.GM, f"{verb} a change that dice decided")


def _pass_over(table: Table, entry: Entry) -> Reply:
    """Going on to an earlier change in silence would take back something that was not meant."""
    table.amend(entry, undone=True)
    words = "That change was to data that has since been erased, so nothing was undone or redone."
    return Reply(lines(words, hint("`/undo` takes back the change before it.")), private=True)


def _ask_to_agree(table: Table, entry: Entry, original: Entry, verb: str, *, other: int) -> Reply:
    if visibility.keep_audience(table, original):
        table.require(Rank.GM, f"{verb} a change that dice decided, where not everyone saw it")
    asks = say(mention(other), ", ", mention(table.member), f" asks to {verb} what the dice decided:")
    body = lines(asks, summary_line(table, original))
    return Reply(body, [table.offer("Agree", Agree(entry.id, other))], pings=[other])


async def _check_nothing_is_in_the_way(table: Table, entry: Entry) -> None:
    later_id = await table.journal.change_since(entry.id)
    if entry.reverses and later_id is None and await table.journal.reversal_since(entry.id):
        raise Refusal("Another undo or redo has changed the same things since. Take that one back first.")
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
    """Each part of a list gets the word, since a reader may be shown only one of them."""
    return joined([say(word, part) for part in parts_of(summary)], LIST)
