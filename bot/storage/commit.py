"""What one command saves, and the statements that save many commands at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeAlias

import msgspec
from sqlalchemy import Connection, Executable, bindparam, delete, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.entry import Entry, Subject
from bot.storage.errors import Conflict
from bot.storage.models import entries, records, servers, subjects

ServerKind: TypeAlias = Literal["guild", "outside", "terminal"]
"""`outside` is one person's rolls in direct messages, or wherever else the bot is not a member."""
OUTSIDE_SECONDS = 24 * 60 * 60

Place: TypeAlias = tuple[int, str, str]
"""The campaign, kind and key of a record or a row."""
Row: TypeAlias = dict[str, object]


@dataclass(slots=True)
class Snapshot:
    """A server's records as last committed."""

    server: int
    revision: int = 0
    records: dict[tuple[int, str], dict[str, Any]] = field(default_factory=dict)
    """By campaign and kind, and then by key."""
    unreadable: dict[Place, str] = field(default_factory=dict)
    """The bodies of rows that were set aside."""


@dataclass(slots=True)
class Commit:
    snapshot: Snapshot
    kind: ServerKind
    at: int
    records: Mapping[Place, Any]
    """For the cache. None deletes."""
    rows: Mapping[Place, str | None]
    """The same, as JSON for the database."""
    entry: Entry | None = None
    subjects: Sequence[Subject] = ()
    amended: Sequence[Entry] = ()
    forgotten: int | None = None
    """Every entry that concerns this member is erased."""
    erases_campaign: int | None = None
    erases_server: bool = False

    @property
    def erases(self) -> bool:
        return self.erases_server or self.forgotten is not None or self.erases_campaign is not None


_PLACE = [column.name for column in records.primary_key]
_DROP_RECORD = delete(records).where(*(records.c[name] == bindparam(f"its_{name}") for name in _PLACE))
_AMEND_ENTRY = update(entries).where(entries.c.id == bindparam("its_id"))
_ADD_ENTRY, _ADD_SUBJECT = entries.insert(), subjects.insert()


def save(connection: Connection, commits: Sequence[Commit]) -> None:
    """One statement a table, however many commits. No two of them are for the same server."""
    advance, put_record = _upserts(connection.dialect.name)
    revisions: dict[int, int] = dict(connection.execute(advance, [_server_row(commit) for commit in commits]).all())
    if any(revisions[commit.snapshot.server] != commit.snapshot.revision + 1 for commit in commits):
        raise Conflict
    rows: dict[Executable, list[Row]] = defaultdict(list)
    for commit in commits:
        server = commit.snapshot.server
        for (campaign, kind, key), body in commit.rows.items():
            if body is None:
                rows[_DROP_RECORD].append(
                    {"its_server": server, "its_campaign": campaign, "its_kind": kind, "its_key": key}
                )
            else:
                rows[put_record].append(
                    {"server": server, "campaign": campaign, "kind": kind, "key": key, "body": body}
                )
        if entry := commit.entry:
            rows[_ADD_ENTRY].append(_new_entry_row(server, entry))
            place = {"entry": entry.id, "server": server, "revision": entry.revision}
            rows[_ADD_SUBJECT] += [place | subject._asdict() for subject in commit.subjects]
        rows[_AMEND_ENTRY] += [{"its_id": amended.id, **_entry_row(amended)} for amended in commit.amended]
    for statement in (put_record, _DROP_RECORD, _ADD_ENTRY, _ADD_SUBJECT, _AMEND_ENTRY):
        if rows[statement]:
            connection.execute(statement, rows[statement])
    for commit in commits:
        _erase(connection, commit)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _upserts(dialect: str) -> tuple[Executable, Executable]:
    insert = sqlite.insert if dialect == "sqlite" else postgresql.insert
    server, record = insert(servers), insert(records)
    advanced = {"revision": servers.c.revision + 1, "expires": server.excluded.expires}
    return (
        server.on_conflict_do_update(index_elements=["id"], set_=advanced).returning(servers.c.id, servers.c.revision),
        record.on_conflict_do_update(index_elements=_PLACE, set_={"body": record.excluded.body}),
    )


def _server_row(commit: Commit) -> Row:
    expires = commit.at + OUTSIDE_SECONDS if commit.kind == "outside" else None
    return {"id": commit.snapshot.server, "kind": commit.kind, "revision": 1, "expires": expires}


def _new_entry_row(server: int, entry: Entry) -> Row:
    place: Row = {"id": entry.id, "server": server, "campaign": entry.campaign, "revision": entry.revision}
    return place | _entry_row(entry)


def _entry_row(entry: Entry) -> Row:
    stands = entry.details.changes and entry.details.undoable and not entry.undone
    return {
        "at": entry.at,
        "member": entry.member,
        "channel": entry.channel,
        "visibility": entry.visibility,
        "undone": entry.undone,
        "undoable_by": entry.member if stands else None,
        "summary": as_json(entry.summary) if entry.summary else None,
        "body": as_json(entry.details),
    }


def _erase(connection: Connection, commit: Commit) -> None:
    server = commit.snapshot.server
    if commit.erases_server:
        connection.execute(delete(servers).where(servers.c.id == server))
    elif (campaign := commit.erases_campaign) is not None:
        for table in (records, entries):
            connection.execute(delete(table).where(table.c.server == server, table.c.campaign == campaign))
    elif member := commit.forgotten:
        owned = select(subjects.c.entry).where(subjects.c.server == server, subjects.c.owner == member)
        theirs = or_(entries.c.member == member, entries.c.id.in_(owned))
        connection.execute(delete(entries).where(entries.c.server == server, theirs))
