"""Putting records back as they were before a change."""

import asyncio
from collections.abc import Sequence

from bot.storage.entry import Change, Deleted, Edited, Entry, subject_key
from bot.table import campaigns
from bot.table.changes import Diverged, as_before
from bot.table.characters import check_apart, check_room_for, remove_character
from bot.table.records.base import Record
from bot.table.records.characters import AnyCharacter, Character
from bot.table.records.fights import Fight
from bot.table.records.kinds import KINDS
from bot.table.table import Table
from engine.refusal import Refusal

IN_THE_WAY = "A later change is in the way, so that can no longer be taken back. Set things right by hand, or ask a GM."
_FEW_CHANGES = 20


async def take_back(table: Table, changes: Sequence[Change]) -> list[AnyCharacter]:
    """Returns the characters that it restored. What it does cannot itself be undone, except by taking that back."""
    reading = (_before_and_now(table, change) for change in changes)
    # A thousand full sheets would hold the event loop for half a second.
    pairs = list(reading) if len(changes) <= _FEW_CHANGES else await asyncio.to_thread(lambda: list(reading))
    for change, (before, now) in zip(changes, pairs, strict=True):
        records = table.records.of_campaign(change.campaign)
        if before:
            records.put(before)
        elif isinstance(now, Character) and change.campaign == table.campaign:
            remove_character(table, now)
        else:
            records.drop(KINDS[change.kind], change.key)
    restored = [before for before, _ in pairs if isinstance(before, Character)]
    _check_return(table, [it for it in restored if _name_is_new(table, it)])
    campaigns.settle_reversal(table)
    table.entry.undoable = False
    table.entry.taken_back = set(map(subject_key, changes))
    return restored


def duel_of(table: Table, entry: Entry) -> tuple[int, ...]:
    """The two members of the duel in which one of them made this change, even if it ended the duel. Else empty."""
    fight: Record | None = table.records.get(Fight, str(entry.channel))
    for change in entry.details.changes:
        if isinstance(change, Deleted) and change.kind == Fight.KIND:
            fight = as_before(table.library.codec, change, None)
    if isinstance(fight, Fight) and entry.member in fight.duel and entry.id >= fight.started:
        return fight.duel
    return ()


def _before_and_now(table: Table, change: Change) -> tuple[Record | None, Record | None]:
    now = table.records.committed((change.campaign, change.kind, change.key))
    try:
        before = as_before(table.library.codec, change, now)
    except Diverged:
        raise Refusal(IN_THE_WAY) from None
    if isinstance(before, Character) and isinstance(now, Character) and _only_in_play(change):
        before = before.updated(sheet=now.sheet)  # The very same sheet is not written again.
    return before, now


def _only_in_play(change: Change) -> bool:
    return isinstance(change, Edited) and all(edit.path[:1] == ("tracker",) for edit in change.edits)


def _name_is_new(table: Table, character: AnyCharacter) -> bool:
    was = table.records.committed((table.campaign, Character.KIND, character.id))
    return not isinstance(was, Character) or (was.name, was.npc) != (character.name, character.npc)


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
