"""Undo and redo: what stands in their way, and putting the records back.

Both are one operation. An entry's latest step is the entry itself, or else its newest undo or redo. Taking that step
back undoes the entry if it stands, and redoes it if it does not. So whatever a step set off comes back with it.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.replies.spans import Name
from bot.replies.walk import people_in
from bot.storage.entry import Change, Created, Deleted, Edited, Entry, follower_key, subject_key
from bot.table import campaigns
from bot.table.characters.newcomers import check_apart, check_room_for
from bot.table.codec import KINDS
from bot.table.fights.order_changes import join_fight, remove_character
from bot.table.journal.changes import Diverged, as_before
from bot.table.records import AnyCharacter, Character, Fight, Record, Spent
from bot.table.table import Table
from engine.fights import initiative
from engine.fights.initiative import Fighter
from engine.refusal import Refusal

IN_THE_WAY = "A later change is in the way, so that can no longer be taken back. Set things right by hand, or ask a GM."
_FEW_CHANGES = 20


class InTheWay(Exception):
    """A later entry must be undone first."""

    def __init__(self, entry_id: int) -> None:
        self.entry_id = entry_id


async def latest_step(table: Table, entry: Entry) -> Entry:
    """The entry's newest undo or redo, or else the entry itself."""
    reversal = await table.journal.last_reversal(entry.id)
    # A redo keeps no changes once its member's data is erased.
    if reversal and (reversal.details.changes or entry.undone):
        return reversal
    return entry


async def reverse(table: Table, entry: Entry, step: Entry) -> list[AnyCharacter]:
    """Undoes or redoes the entry by taking its latest step back. Returns the characters that it restored."""
    arrivals = await _check_records_are_untouched(table, step)
    if entry.undone:
        await _check_causes_stand(table, entry)
    elif follower := await table.journal.standing_about([follower_key(entry.id)], after=entry):
        raise InTheWay(follower)
    await _settle_offers(table, entry)
    if arrivals and table.fight:
        table.records.put(table.fight.updated(order=initiative.leave(table.fight.order, [one.id for one in arrivals])))
    restored = await _take_back(table, step.details.changes)
    if arrivals and table.fight:
        join_fight(table, table.fight, arrivals)
    await _check_turns(table, entry, step)
    table.entry.reverses, table.entry.quotes = entry.id, entry.member
    table.amend(entry, undone=not entry.undone)
    return restored


async def _check_records_are_untouched(table: Table, step: Entry) -> list[Fighter]:
    """Returns the fighters who have since joined hidden. A refusal would tell of them, so they step aside and back."""
    passed: list[int] = []
    arrivals: list[Fighter] = []
    while later := await table.journal.change_since(step.id, besides=passed):
        hidden = _joined_hidden(table, await table.journal.entry(later), step)
        if not hidden:
            raise InTheWay(later)
        passed.append(later)
        arrivals = hidden + arrivals
    if await table.journal.reversal_since(step.id):
        raise Refusal("Another undo or redo has changed the same things since. Take that one back first.")
    return arrivals


def _joined_hidden(table: Table, later: Entry | None, step: Entry) -> list[Fighter]:
    """Those whom a secret entry brought into this channel's fight, if that is all that it shares with the step."""
    fight = table.fight
    if table.gm or fight is None or later is None or later.visibility == "public":
        return []
    theirs = {change.key: change for change in later.details.changes}
    shared = [change for change in step.details.changes if change.key in theirs]
    entrance = theirs.get(fight.id)
    if not (isinstance(entrance, Edited) and all(isinstance(one, Edited) and one.key == fight.id for one in shared)):
        return []
    for edit in entrance.edits:
        if edit.path[-1] == "fighters":
            joined = {one["id"] for one in edit.after} - {one["id"] for one in edit.before}
            return [fighter for fighter in fight.order.fighters if fighter.id in joined]
    return []


async def _check_causes_stand(table: Table, entry: Entry) -> None:
    for cause_id in entry.details.follows:
        cause = await table.journal.on_server(cause_id)
        if cause and cause.undone:
            raise Refusal("That followed from something that has been undone. Redo that one first.")


async def _settle_offers(table: Table, entry: Entry) -> None:
    """An undo frees the offers that the entry used, and a redo uses them again."""
    for holder_id, slot in entry.details.used_offers:
        holder = await table.journal.on_server(holder_id)
        if holder and holder.details.offers:
            offer = holder.details.offers[slot]
            if entry.undone and offer.action is None:
                raise Refusal("Its button has lapsed since, so that cannot be redone.")
            if entry.undone and offer.used:
                raise Refusal("Its button has been used again since, so that cannot be redone.")
            table.amend_offer(holder, slot, used=entry.undone)


async def _check_turns(table: Table, entry: Entry, step: Entry) -> None:
    """What a fighter did in a turn follows from whatever began that turn. The records are already put back."""
    for (campaign, kind, key), record in table.records.pending.items():
        was = table.records.committed((campaign, kind, key))
        if isinstance(was, Fight) and not (isinstance(record, Fight) and record.turn == was.turn):
            spent = [Created(campaign, Spent.KIND, was.key_of(fighter.id)) for fighter in was.order.acting_pack]
            since = step if entry.undone else entry
            if action := await table.journal.standing_about(list(map(subject_key, spent)), after=since):
                raise InTheWay(action)
        elif entry.undone and isinstance(record, Spent):
            channel = str(entry.channel)
            fight = table.records.get(Fight, channel)
            if fight is None or fight.turn != record.turn:
                fight_key = subject_key(Created(campaign, Fight.KIND, channel))
                if not _changes_a_fight(step) and await table.journal.reversal_about([fight_key], after=step):
                    raise Refusal("The turn in which that was done has been undone. Redo that one first.")


def _changes_a_fight(entry: Entry) -> bool:
    return any(change.kind == Fight.KIND for change in entry.details.changes)


async def _take_back(table: Table, changes: Sequence[Change]) -> list[AnyCharacter]:
    reading = (_before_and_now(table, change) for change in changes)
    if len(changes) <= _FEW_CHANGES:
        pairs = list(reading)
    else:  # A thousand full sheets would hold the event loop for half a second.
        pairs = await asyncio.to_thread(lambda: list(reading))
    for change, (before, now) in zip(changes, pairs, strict=True):
        records = table.records.of_campaign(change.campaign)
        if before:
            records.put(before)
        elif isinstance(now, Character) and change.campaign == table.campaign:
            remove_character(table, now)
        else:
            records.drop(KINDS[change.kind], change.key)
    for before, now in pairs:
        if isinstance(before, Fight) and isinstance(now, Fight):
            returning = [one.id for one in before.order.fighters if not one.name and one.id not in now.order.ids]
            if not all(map(table.character, returning)):
                raise Refusal("That would put a character in the fight who has since been deleted.")
    restored = [before for before, _ in pairs if isinstance(before, Character)]
    _check_return(table, [character for character in restored if _name_is_new(table, character)])
    campaigns.settle_reversal(table)
    table.entry.undoable = False
    table.entry.taken_back = set(map(subject_key, changes))
    return restored


def duellists_of(table: Table, entry: Entry, step: Entry) -> tuple[int, ...]:
    """The two members between whom the entry passed in a fight with no GM, even if it ended that fight. Else empty."""
    fight: Record | None = table.records.get(Fight, str(entry.channel))
    for change in step.details.changes:
        if isinstance(change, Deleted) and change.kind == Fight.KIND:
            with suppress(Diverged):  # Putting it back is refused later, with the reason.
                fight = as_before(table.library.codec, change, None)
    if not isinstance(fight, Fight) or not fight.needs_no_gm or entry.id < fight.started:
        return ()
    concerned = {change.key for change in entry.details.changes}
    concerned |= {person.character for person in people_in(entry.summary) if isinstance(person, Name)}
    if not concerned <= {fight.id, *fight.order.ids, *map(fight.key_of, fight.order.ids)}:
        return ()
    fighting = table.existing(fight.order.ids)
    for among in ([character for character in fighting if character.id in concerned], fighting):
        owners = {character.player for character in among}
        if len(owners) == 2 and entry.member in owners and None not in owners:
            return tuple(filter(None, owners))
    return ()


def _before_and_now(table: Table, change: Change) -> tuple[Record | None, Record | None]:
    now = table.records.of_campaign(change.campaign).get(KINDS[change.kind], change.key)
    try:
        return as_before(table.library.codec, change, now), now
    except Diverged:
        raise Refusal(IN_THE_WAY) from None


def _name_is_new(table: Table, character: AnyCharacter) -> bool:
    was = table.records.before(Character, character.id)
    return was is None or (was.name, was.npc) != (character.name, character.npc)


def _check_return(table: Table, returning: list[AnyCharacter]) -> None:
    """A deleted or renamed character's name may have been taken since."""
    if not returning:
        return
    check_room_for(table, 0)
    try:
        check_apart(table, returning)
    except Refusal:
        raise Refusal(
            "That cannot be undone: another character has since taken the name. Rename that one first."
        ) from None
