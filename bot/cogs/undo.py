"""Taking a change back. The journal holds what each record was, so no command needs an inverse."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, entry_of, on_offer, on_press, slash_command
from bot.commands.option_types import Member
from bot.fights.cards import CardLog, turn_card
from bot.layouts.tracker_layout import Outcome, report
from bot.replies.reply import GONE, Action, Button, Redo, Reply, RichRefusal, Undo, hint, lines
from bot.replies.spans import LIST, Name, bold, joined, mention, parts_of, say
from bot.replies.walk import people_in
from bot.storage.entry import Entry
from bot.table import visibility
from bot.table.call import Press, Rank
from bot.table.fights.turns import turn_has_passed
from bot.table.journal.reversal import IN_THE_WAY, InTheWay, duellists_of, latest_step, reverse
from bot.table.records import AnyCharacter, Character, Rolls, Spent
from bot.table.table import Table
from bot.table.visibility import named
from engine.refusal import Refusal


class Agree(Action, frozen=True, tag="agree-to-undo"):
    """One duellist's request to take back what dice decided, which waits for the other."""

    entry: int
    """The change to undo, or the undo to take back."""
    member: int


class Undoing(Cog):
    @slash_command()
    async def undo(
        self, table: Table, member: Annotated[int | None, Member("For a GM: whose change to take back")] = None
    ) -> Reply:
        """Take back your last change, and again for the one before"""
        if member and member != table.member:
            table.require(Rank.GM, "undo someone else's change")
        entry = await table.journal.last_change(member or table.member)
        if entry is None:
            raise Refusal("There is nothing to undo. `/history` shows what has happened.")
        if member is None and await _has_rolled_since(table, entry):
            return await _ask_if_meant(table, entry)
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
            raise Refusal("Only the other side can agree to that.")
        return await _reverse(table, await entry_of(table, offered.data.entry), agreed=True)


async def _has_rolled_since(table: Table, entry: Entry) -> bool:
    rolls = table.records.get(Rolls, str(table.member))
    if rolls is None:
        return False
    roll = await table.journal.entry(rolls.last)
    return roll is not None and roll.revision > entry.revision and not roll.undone


async def _ask_if_meant(table: Table, entry: Entry) -> Reply:
    """Whoever has just rolled may mean the roll. What would be refused is refused at once, with no question."""
    await _reverse(table.trial(), entry)
    question = "A roll cannot be taken back. Undo your last change, from before it?"
    body = lines(question, visibility.summary_seen(table, entry))
    return Reply(body, [Button("Undo", Undo(entry.id).id)], private=True)


async def _reverse(table: Table, pressed: Entry, *, agreed: bool = False) -> Reply:
    """Undoes a change, or given its undo, redoes it. Both take the same permissions."""
    redoing = pressed.reverses is not None
    verb = "redo" if redoing else "undo"
    entry = await table.journal.on_server(pressed.reverses or pressed.id)
    if entry is None:
        raise Refusal(GONE)
    step = await latest_step(table, entry)
    must_agree = _check_permission(table, entry, step, verb, agreed=agreed)
    if entry.undone != redoing:
        raise Refusal("That has already been redone." if redoing else "That has already been undone.")
    if step.details.emptied or entry.details.emptied:
        return _pass_over(table, entry)
    if not step.details.changes or (redoing and step is entry):
        raise Refusal(GONE)
    try:
        if must_agree:
            await reverse(table.trial(), entry, step)
            return _ask_to_agree(table, pressed, entry, verb, other=must_agree)
        restored = await reverse(table, entry, step)
    except InTheWay as later:
        raise await _refusal_naming(table, later.entry_id) from None
    if redoing:
        reply = _reversal_reply(table, "Redone", entry, restored, Button("Undo", Undo(entry.id).id))
    else:
        reply = _reversal_reply(table, "Undone", entry, restored, Button("Redo", Redo(table.call.id).id))
    spent = any(change.kind == Spent.KIND for change in step.details.changes)
    if spent and not (reply.private or turn_has_passed(table)):
        # The card lost its menus when the action was spent.
        reply.menus = turn_card(table, CardLog()).menus
    return reply


def _check_permission(table: Table, entry: Entry, step: Entry, verb: str, *, agreed: bool) -> int | None:
    """Refuses whoever may not reverse the entry. Returns the other duellist, where that one must first agree."""
    if any(map(table.plays, table.existing(entry.details.undoable_for))):
        return None
    duellists = duellists_of(table, entry, step)
    if entry.details.by_dice and not table.gm and table.member in duellists:
        if not agreed:
            return next(member for member in duellists if member != table.member)
    elif entry.member != table.member:
        table.require(Rank.GM, f"{verb} someone else's change")
    elif entry.details.by_dice:
        table.require(Rank.GM, f"{verb} a change that dice decided")
    elif entry.undone and entry.details.undoable_for and step.member != table.member:
        table.require(Rank.GM, f"{verb} what someone else has undone")
    _check_rank(table, entry, verb)
    return None


def _check_rank(table: Table, entry: Entry, verb: str) -> None:
    """The undo of a change that moved the channel is in another campaign, where the caller may rank higher."""
    rank = Rank(entry.details.rank)
    table.require(rank, f"{verb} that change")
    if entry.campaign in table.campaigns:
        with table.visiting(entry.campaign):
            table.require(rank, f"{verb} that change")


def _pass_over(table: Table, entry: Entry) -> Reply:
    """Going on to an earlier change in silence would take back something that was not meant."""
    table.amend(entry, undone=True)
    words = "That change was to data that has since been erased, so nothing was undone or redone."
    return Reply(lines(words, hint("`/undo` takes back the change before it.")), private=True)


def _ask_to_agree(table: Table, pressed: Entry, entry: Entry, verb: str, *, other: int) -> Reply:
    if visibility.keep_audience(table, entry):
        table.require(Rank.GM, f"{verb} a change that dice decided, where not everyone saw it")
    asks = say(mention(other), ", ", mention(table.member), f" asks to {verb} what the dice decided:")
    body = lines(asks, visibility.summary_seen(table, entry))
    return Reply(body, [table.offer("Agree", Agree(pressed.id, other), waits_for=other)], pings=[other])


async def _refusal_naming(table: Table, later_id: int) -> Refusal:
    later = await table.journal.listing_of(later_id, visibility.entries_seen(table))
    if later is None or not later.summary:
        return Refusal(IN_THE_WAY)
    more = lines(say(visibility.summary_seen(table, later), " (", mention(later.member), ")"))
    return RichRefusal("A later change is in the way. Undo this one first:", more=more)


def _reversal_reply(table: Table, word: str, entry: Entry, restored: list[AnyCharacter], back: Button) -> Reply:
    """As public as the change was, and no more so."""
    private = visibility.keep_audience(table, entry)
    concerned = {person.character for person in people_in(entry.summary) if isinstance(person, Name)}
    outcomes = [
        Outcome(character, named(character))
        for character in restored
        if character.id in concerned and _shows_a_change(table, character)
    ]
    trackers = report(table, outcomes).body
    body = lines(say(bold(f"{word}:"), " ", visibility.summary_seen(table, entry)), trackers)
    # Each part of a list gets the word, since a reader may be shown only one of them.
    summary = joined([say(f"{word}: ", part) for part in parts_of(entry.summary)], LIST)
    return Reply(body, [back], private=private, summary=summary)


def _shows_a_change(table: Table, character: AnyCharacter) -> bool:
    """Joining a fight, or moving in it, changes only where conditions count from."""
    was = table.records.before(Character, character.id)
    return was is None or _unanchored(was) != _unanchored(character)


def _unanchored(character: AnyCharacter) -> AnyCharacter:
    return character.updated(conditions=tuple(held.unanchored() for held in character.conditions))
