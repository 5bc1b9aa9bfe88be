"""The last stretch of play, found by taking the journal's changes back one by one, in memory."""

from dataclasses import dataclass, field

from sqlalchemy import exists

from bot.replies.spans import Name
from bot.replies.walk import people_in
from bot.storage.entry import Change, Created, Deleted, Entry
from bot.storage.journal_queries import NEWEST
from bot.storage.models import entries, subjects
from bot.table import visibility
from bot.table.fights.turns import is_down
from bot.table.journal.changes import Diverged, as_before
from bot.table.pacing import paced_on_loop
from bot.table.records import AnyCharacter, Character, Fight
from bot.table.table import Table

BREAK_SECONDS = 6 * 60 * 60
_FEWEST_ENTRIES = 5
"""A change or two before the evening begins is no stretch of its own."""
_MOST_ENTRIES = 300
_MOST_CHANGES = 2000


@dataclass
class Stretch:
    """What has happened since the last break. The fights and the fallen are those that this channel has seen."""

    since: int | None = None
    before: dict[str, AnyCharacter | None] = field(default_factory=dict)
    """Each character that changed, as it was at the start. None for one that was made since."""
    earliest: dict[str, AnyCharacter] = field(default_factory=dict)
    """Each player character that changed, as the players first had it in this stretch."""
    fights: list[int] = field(default_factory=list)
    """For each fight that ended, the round that it had reached. The oldest is first."""
    fallen: dict[str, Name] = field(default_factory=dict)


async def last_stretch(table: Table) -> Stretch:
    stretch, budget = Stretch(), _MOST_CHANGES
    lost: set[str] = set()
    async for entry in table.journal.in_full(await _since_the_last_break(table)):
        changes = entry.details.changes
        budget -= len(changes)
        if budget < 0:
            break
        told = visibility.was_public_here(table, entry) and entry.details.undoable and not entry.undone
        if told:
            stretch.since = entry.at
        traceable = (change for change in changes if change.campaign == table.campaign and change.key not in lost)
        async for change in paced_on_loop(traceable):
            try:
                _take_back(table, stretch, change, entry if told else None)
            except Diverged:  # Part of the journal has been erased.
                lost.add(change.key)
    return stretch


async def _since_the_last_break(table: Table) -> list[Entry]:
    """The entries that changed something, newest first."""
    changed = exists().where(subjects.c.entry == entries.c.id, subjects.c.change.is_not(None))
    found = await table.journal.history(changed, character="", before=NEWEST, most=_MOST_ENTRIES)
    for place in range(_FEWEST_ENTRIES, len(found)):
        if found[place - 1].at - found[place].at > BREAK_SECONDS:
            return found[:place]
    return found


def _take_back(table: Table, stretch: Stretch, change: Change, told_by: Entry | None) -> None:
    """`told_by` is the change's entry, if the players here saw it and it stands."""
    if change.kind == Fight.KIND and isinstance(change, Deleted) and told_by:
        fight = as_before(table.library.codec, change, None)
        if isinstance(fight, Fight):
            stretch.fights.insert(0, fight.order.round)
    elif change.kind == Character.KIND:
        after = stretch.before.get(change.key, table.character(change.key))
        before = None if isinstance(change, Created) else as_before(table.library.codec, change, after)
        assert before is None or isinstance(before, Character)
        stretch.before[change.key] = before
        if before and not before.npc:
            stretch.earliest[change.key] = before
        if told_by and before and after and is_down(table, after) and not is_down(table, before):
            for name in people_in(told_by.summary):
                if isinstance(name, Name) and name.character == change.key:
                    stretch.fallen.setdefault(change.key, name)
