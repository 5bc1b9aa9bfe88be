"""Gathering what a command has done into one commit: its rows, its journal entry, and whom that concerns."""

from collections.abc import Iterable, Sequence

from bot.replies.text import Name, Reference, Text
from bot.replies.walk import people_in
from bot.storage.commit import Commit, Place, Snapshot, as_json
from bot.storage.entry import Change, Details, Effect, Entry, Subject, subject_key
from bot.table.call import Rank
from bot.table.changes import change_of
from bot.table.codec import SET_ASIDE, row_kinds
from bot.table.records.campaigns import Sighting
from bot.table.records.characters import Character
from bot.table.records.kinds import KINDS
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
    erases = pending.erases_server or pending.erases_campaign is not None
    if not (summary or pending.offers or table.records.pending or pending.amended or erases):
        return None
    commit = Commit(snapshot, table.call.kind, int(table.now), table.records.pending, _rows(table, snapshot))
    commit.amended = list(pending.amended.values())
    commit.forgotten, commit.erases_server = pending.forgotten, pending.erases_server
    commit.erases_campaign = pending.erases_campaign
    if not commit.erases and (summary or pending.offers or changes):
        commit.entry = _entry(table, snapshot.revision + 1, summary, changes)
        # An offer may hold any of the reply's words.
        commit.subjects = _subjects(table, summary, changes, people if pending.offers else ())
    return commit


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
        offers=tuple(pending.offers),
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
        subjects[key] = Subject(key, _owner(table, change), listed, _effect(table, key))
    return list(subjects.values())


def _owner(table: Table, change: Change) -> int | None:
    if KINDS[change.kind].PERSONAL:
        return int(change.key)
    place = change.campaign, change.kind, change.key
    record = table.records.committed(place) or table.records.pending[place]
    return record.owner if isinstance(record, Character) else None


def _effect(table: Table, key: str) -> Effect:
    if table.entry.undoable:
        return "undoable"
    return "reversal" if key in table.entry.reverses else "lasting"
