"""What one command saves, and the statements that save many commands at once."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Executable, bindparam, delete, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.entry import Entry, Subject, as_json
from bot.storage.erasure import Erasure
from bot.storage.errors import Conflict
from bot.storage.models import entries, erasures, records, servers, subjects
from bot.storage.snapshot import Place, Snapshot

ServerKind: TypeAlias = Literal["guild", "outside", "terminal"]
"""`outside` is one person's rolls in direct messages, or wherever else the bot is not a member."""
OUTSIDE_SECONDS = 24 * 60 * 60

Row: TypeAlias = dict[str, object]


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
    erasure: Erasure | None = None
    """One that begins with this commit."""
    unanswered: str | None = None
    """What the command meant, to be kept with its entry until its reply has arrived."""

    revision: int = 0
    """The server's once this is saved. The store fills it in."""
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    failure: Exception | None = None

    async def saved(self) -> None:
        await self.settled.wait()
        if self.failure:
            raise self.failure


_PLACE = [column.name for column in records.primary_key]
_DROP_RECORD = delete(records).where(*(records.c[name] == bindparam(f"its_{name}") for name in _PLACE))
_ADD_ENTRY, _ADD_SUBJECT, _ADD_ERASURE = entries.insert(), subjects.insert(), erasures.insert()
AMEND_ENTRY = update(entries).where(entries.c.id == bindparam("its_id"))
_MARK_ERASED = update(servers).where(servers.c.id == bindparam("its_id"))


def save(connection: Connection, commits: Sequence[Commit], answered: Sequence[int]) -> None:
    """One statement a table, however many commits. `answered` are entries whose replies have arrived."""
    advance, put_record = _upserts(connection.dialect.name)
    if commits:
        _advance_servers(connection, advance, commits)
    rows: dict[Executable, list[Row]] = defaultdict(list)
    latest = {(it.snapshot.server, *place): body for it in commits for place, body in it.rows.items()}
    for (server, campaign, kind, key), body in latest.items():
        if body is None:
            rows[_DROP_RECORD].append(
                {"its_server": server, "its_campaign": campaign, "its_kind": kind, "its_key": key}
            )
        else:
            rows[put_record].append({"server": server, "campaign": campaign, "kind": kind, "key": key, "body": body})
    for commit in commits:
        for statement, row in _journal_rows(commit):
            rows[statement].append(row)
    for statement in (put_record, _DROP_RECORD, _ADD_ENTRY, _ADD_SUBJECT, AMEND_ENTRY, _ADD_ERASURE, _MARK_ERASED):
        if statement in rows:
            connection.execute(statement, rows[statement])
    if answered:
        connection.execute(AMEND_ENTRY, [{"its_id": entry, "unanswered": None} for entry in answered])


def amendment(entry: Entry) -> Row:
    """The values for `AMEND_ENTRY`."""
    return {"its_id": entry.id, **_entry_row(entry)}


@cache
def _upserts(dialect: str) -> tuple[Executable, Executable]:
    insert = sqlite.insert if dialect == "sqlite" else postgresql.insert
    server, record = insert(servers), insert(records)
    advanced = {"revision": servers.c.revision + server.excluded.revision, "expires": server.excluded.expires}
    return (
        server.on_conflict_do_update(index_elements=["id"], set_=advanced).returning(servers.c.id, servers.c.revision),
        record.on_conflict_do_update(index_elements=_PLACE, set_={"body": record.excluded.body}),
    )


def _advance_servers(connection: Connection, advance: Executable, commits: Sequence[Commit]) -> None:
    """Each by as many revisions as it has commits. One that ends up elsewhere has had another writer."""
    by_server: dict[int, list[Commit]] = defaultdict(list)
    for commit in commits:
        by_server[commit.snapshot.server].append(commit)
    rows = [_server_row(own[-1], steps=len(own)) for own in by_server.values()]
    for server, revision in connection.execute(advance, rows).all():
        if revision != by_server[server][-1].revision:
            raise Conflict


def _server_row(commit: Commit, steps: int) -> Row:
    expires = commit.at + OUTSIDE_SECONDS if commit.kind == "outside" else None
    return {"id": commit.snapshot.server, "kind": commit.kind, "revision": steps, "expires": expires}


def _journal_rows(commit: Commit) -> Iterator[tuple[Executable, Row]]:
    server, revision = commit.snapshot.server, commit.revision
    if entry := commit.entry:
        place: Row = {"id": entry.id, "server": server, "campaign": entry.campaign, "revision": revision}
        yield _ADD_ENTRY, {**place, **_entry_row(entry), "reverses": entry.reverses, "unanswered": commit.unanswered}
        for subject in commit.subjects:
            yield _ADD_SUBJECT, {"entry": entry.id, "server": server, "revision": revision, **subject._asdict()}
    for amended in commit.amended:
        yield AMEND_ENTRY, amendment(amended)
    if erasure := commit.erasure:
        covers = {"member": erasure.member, "campaign": erasure.campaign, "characters": as_json(erasure.characters)}
        yield _ADD_ERASURE, {"server": server, "revision": revision, **covers}
        yield _MARK_ERASED, {"its_id": server, "erased_at": commit.at}


def _entry_row(entry: Entry) -> Row:
    return {
        "at": entry.at,
        "member": entry.member,
        "channel": entry.channel,
        "visibility": entry.visibility,
        "undone": entry.undone,
        "undoable_by": entry.member if entry.can_be_undone else None,
        "summary": as_json(entry.summary) if entry.summary else None,
        "body": as_json(entry.details),
    }
