"""What one command saves, and the statements that save many commands at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeAlias

import orjson
from sqlalchemy import Connection, Executable, bindparam, delete, or_, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.entry import Entry
from bot.storage.errors import Conflict
from bot.storage.models import entries, records, servers, subjects

ServerKind: TypeAlias = Literal["guild", "outside", "terminal"]
"""`outside` is one person's rolls in direct messages, or wherever else the bot is not a member."""
OUTSIDE_SECONDS = 24 * 60 * 60

Row: TypeAlias = dict[str, object]


@dataclass(slots=True)
class Snapshot:
    """A server's records as last committed, by kind and key."""

    server: int
    revision: int = 0
    records: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(slots=True)
class Commit:
    snapshot: Snapshot
    kind: ServerKind
    at: int
    records: Mapping[tuple[str, str], Any]
    """None deletes."""
    entry: Entry | None = None
    amended: Sequence[Entry] = ()
    forgotten: Sequence[str] = ()
    """Every entry that holds one of these texts is erased."""
    erases_server: bool = False

    @property
    def erases(self) -> bool:
        return self.erases_server or bool(self.forgotten)


_DROP_RECORD = delete(records).where(*(column == bindparam(f"its_{column.name}") for column in records.primary_key))
_AMEND_ENTRY = update(entries).where(entries.c.id == bindparam("its_id"))
_ADD_ENTRY, _ADD_SUBJECT = entries.insert(), subjects.insert()


def save(connection: Connection, commits: Sequence[Commit]) -> None:
    """One statement a table, however many commits. No two of them are for the same server."""
    advance, put_record = _upserts(connection.dialect.name)
    revisions: dict[int, int] = dict(connection.execute(advance, [_server_row(commit) for commit in commits]).all())
    if any(revisions[commit.snapshot.server] != commit.snapshot.revision + 1 for commit in commits):
        raise Conflict
    rows: dict[Executable, list[Row]] = {
        put_record: [],
        _DROP_RECORD: [],
        _ADD_ENTRY: [],
        _ADD_SUBJECT: [],
        _AMEND_ENTRY: [],
    }
    for commit in commits:
        server = commit.snapshot.server
        for (kind, key), record in commit.records.items():
            if record is None:
                rows[_DROP_RECORD].append({"its_server": server, "its_kind": kind, "its_key": key})
            else:
                rows[put_record].append({"server": server, "kind": kind, "key": key, "body": _json(record)})
        if entry := commit.entry:
            place = {
                "id": entry.id,
                "server": server,
                "revision": entry.revision,
                "at": entry.at,
                "member": entry.member,
            }
            rows[_ADD_ENTRY].append(place | _entry_row(entry))
            rows[_ADD_SUBJECT] += [
                {"entry": entry.id, "character": it, "revision": entry.revision} for it in entry.subjects
            ]
        rows[_AMEND_ENTRY] += [{"its_id": amended.id, **_entry_row(amended)} for amended in commit.amended]
    for statement, values in rows.items():
        if values:
            connection.execute(statement, values)
    for commit in commits:
        _erase(connection, commit)


@cache
def _upserts(dialect: str) -> tuple[Executable, Executable]:
    insert = sqlite.insert if dialect == "sqlite" else postgresql.insert
    server, record = insert(servers), insert(records)
    advanced = {"revision": servers.c.revision + 1, "expires": server.excluded.expires}
    return (
        server.on_conflict_do_update(index_elements=["id"], set_=advanced).returning(servers.c.id, servers.c.revision),
        record.on_conflict_do_update(index_elements=list(records.primary_key), set_={"body": record.excluded.body}),
    )


def _server_row(commit: Commit) -> Row:
    expires = commit.at + OUTSIDE_SECONDS if commit.kind == "outside" else None
    return {"id": commit.snapshot.server, "kind": commit.kind, "revision": 1, "expires": expires}


def _entry_row(entry: Entry) -> Row:
    return {
        "visibility": entry.visibility if entry.summary else None,
        "undoable_by": entry.member if entry.changes and not entry.undone else None,
        "body": _json(entry),
    }


def _erase(connection: Connection, commit: Commit) -> None:
    if commit.erases_server:
        connection.execute(delete(servers).where(servers.c.id == commit.snapshot.server))
    # In hundreds, because SQLite limits how deep an expression may be.
    for start in range(0, len(commit.forgotten), 100):
        holds = or_(*(entries.c.body.contains(text) for text in commit.forgotten[start : start + 100]))
        connection.execute(delete(entries).where(entries.c.server == commit.snapshot.server, holds))


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
