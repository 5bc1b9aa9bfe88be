"""Gathering what a command has done into one commit: its rows, its journal entry, and whom that concerns."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.replies.spans import Name, Reference, Text
from bot.replies.walk import people_in
from bot.storage.entry import (
    NOBODY,
    Change,
    Created,
    Details,
    Entry,
    Standing,
    Subject,
    as_json,
    follower_key,
    subject_key,
)
from bot.storage.erasure import Erasure
from bot.storage.snapshot import SET_ASIDE, Commit, Place, Snapshot
from bot.table.call import Rank
from bot.table.codec import KINDS, row_kinds
from bot.table.journal.changes import change_of
from bot.table.records import Character, Fight, Sighting
from bot.table.table import Table


def changes_of(table: Table) -> tuple[Change, ...]:
    """What would have to be undone. Where an NPC has been seen is bookkeeping, but comes back with a deleted one."""
    records, changes = table.records, []
    for place, after in records.pending.items():
        kind = KINDS[place[1]]
        if kind.JOURNALED or (kind is Sighting and after is None):
            before = records.committed(place)
            if before != after:
                changes.append(change_of(table.library.codec, place, before, after))
    return tuple(changes)


def commit_of(
    table: Table, snapshot: Snapshot, summary: Text, changes: tuple[Change, ...], people: Sequence[Name | Reference]
) -> Commit | None:
    """None if there is nothing to save. `people` are those whom the reply names."""
    pending = table.entry
    in_use_again = snapshot.counting_down and table.call.kind == "guild"
    if not (summary or pending.offers or table.records.pending or pending.amended or in_use_again):
        return None
    commit = Commit(snapshot, table.call.kind, int(table.now), table.records.pending, _rows(table, snapshot))
    commit.amended = list(pending.amended.values())
    if summary or pending.offers or changes:
        commit.entry = _entry(table, snapshot.revision + 1, summary, changes)
        # An offer may hold any of the reply's words.
        subjects = _subjects(table, summary, changes, people if pending.offers else ())
        followed = set(map(follower_key, commit.entry.details.follows))
        commit.subjects = subjects + [Subject(key, None) for key in followed]
    return commit


def erasing_commit(table: Table, snapshot: Snapshot, erasure: Erasure) -> Commit:
    """It leaves no line in the history. Where it takes fighters out of a fight, older undos must not pass over that."""
    rows = _rows(table, snapshot)
    if erasure.member is not None:
        rows |= dict.fromkeys(_unreadable_rows_of(erasure, snapshot))
    commit = Commit(snapshot, table.call.kind, int(table.now), {}, rows, erasure=erasure)
    reordered = []
    for place, fight in table.records.pending.items():
        before = table.records.committed(place)
        if isinstance(fight, Fight) and isinstance(before, Fight) and fight.order != before.order:
            reordered.append(Subject(subject_key(Created(*place)), None, change="lasting"))
    if reordered:
        entry = _entry(table, snapshot.revision + 1, "", ())
        commit.entry = replace(entry, member=NOBODY, channel=None, details=Details(undoable=False))
        commit.subjects = reordered
    return commit


def _unreadable_rows_of(erasure: Erasure, snapshot: Snapshot) -> list[Place]:
    """Those that hold the member's id, with the other rows of the same records."""
    keys = {place: place[2].rpartition("/")[2] for place in snapshot.unreadable}
    theirs = {key for place, key in keys.items() if erasure.is_in_row(snapshot.unreadable[place])}
    return [place for place, key in keys.items() if key in theirs or key in erasure.keys]


def _rows(table: Table, snapshot: Snapshot) -> dict[Place, str | None]:
    rows: dict[Place, str | None] = {}
    for place, record in table.records.pending.items():
        campaign, kind, key = place
        if record is None:
            rows |= {(campaign, row, key): None for row in row_kinds(kind)}
        else:
            for row, shape in table.library.codec.rows(record, table.records.committed(place)).items():
                rows[campaign, row, key] = as_json(shape)
    for campaign, kind, key in snapshot.unreadable.keys() & rows.keys():
        if rows[campaign, kind, key] is not None:
            rows[campaign, SET_ASIDE, f"{kind}/{key}"] = snapshot.unreadable[campaign, kind, key]
    return rows


def _entry(table: Table, revision: int, summary: Text, changes: tuple[Change, ...]) -> Entry:
    pending = table.entry
    details = Details(
        rank=int(max(pending.required, min(table.rank, Rank.GM))),
        dice=tuple(table.dice.thrown),
        by_dice=pending.by_dice or bool(table.dice.thrown),
        by_hand=pending.by_hand,
        undoable=pending.undoable,
        changes=changes,
        quotes=pending.quotes,
        offers=tuple(pending.offers),
    )
    if changes and pending.undoable:
        details = replace(
            details,
            follows=tuple(pending.follows),
            used_offers=tuple(pending.used_offers),
            undoable_for=tuple(pending.undoable_for),
        )
    return Entry(
        id=table.call.id,
        campaign=table.campaign,
        revision=revision,
        at=int(table.now),
        member=table.member,
        channel=pending.channel,
        visibility=pending.visibility or "public",
        undone=False,
        summary=summary,
        details=details,
        reverses=pending.reverses,
    )


def _subjects(
    table: Table, summary: Text, changes: Iterable[Change], others: Iterable[Name | Reference]
) -> list[Subject]:
    subjects: dict[str, Subject] = {}
    for listed, people in ((False, others), (True, table.entry.listed), (True, people_in(summary))):
        for person in people:
            if isinstance(person, Name):
                subjects[person.character] = Subject(person.character, person.owner, listed)
            elif person.id != table.member:
                subjects[f"member:{person.id}"] = Subject(f"member:{person.id}", person.id)
    for change in changes:
        key = subject_key(change)
        listed = key in subjects and subjects[key].listed
        subjects[key] = Subject(key, _owner(table, change), listed, _standing(table, key))
    return list(subjects.values())


def _owner(table: Table, change: Change) -> int | None:
    if KINDS[change.kind].PERSONAL:
        return int(change.key)
    place = change.campaign, change.kind, change.key
    record = table.records.committed(place) or table.records.pending[place]
    if isinstance(record, Character):
        return record.owner
    return None


def _standing(table: Table, key: str) -> Standing:
    if table.entry.undoable:
        return "undoable"
    if key in table.entry.taken_back:
        return "reversal"
    return "lasting"
