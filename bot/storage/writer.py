"""The one writer. It commits whatever is waiting in a single transaction, so many commands share one sync to disk.

The Writer keeps the queue, a line carries a transaction to the database, and `save` is that transaction's statements.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from time import monotonic
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import Connection, CursorResult, Delete, Dialect, Insert, Update, bindparam, delete, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.database import blocking_engine, file_of
from bot.storage.entry import Entry, as_json
from bot.storage.errors import Conflict, Unavailable, Uncertain, cause
from bot.storage.models import entries, erasures, records, servers, subjects, upsert
from bot.storage.snapshot import Commit

log = logging.getLogger(__name__)

T = TypeVar("T")

Row: TypeAlias = dict[str, object]
Statement: TypeAlias = Insert | Update | Delete

_MOMENT = 0.1
"""Seconds for which the mark of a delivered reply waits for a transaction to ride with."""
_CROWD, _GATHERING = 3, 0.008
"""After a transaction of this many commits more are surely coming, so the next waits these seconds to take them all."""


class Writer:
    """The queue of commits, and the one connection that writes."""

    def __init__(self, engine: AsyncEngine) -> None:
        file = file_of(engine.url)
        self._line = _SqliteLine(file) if file else _PostgresLine(engine)
        self._turn = asyncio.Lock()
        self._waiting: list[Commit] = []
        self._writing: list[Commit] = []
        self._answered: list[int] = []
        self._marking: asyncio.TimerHandle | None = None
        self._marks_are_due = False
        self._draining: asyncio.Task[None] | None = None
        self._failed_at = float("-inf")
        """When, by the monotonic clock, the database last proved unavailable."""

    def write(self, commit: Commit, asked_at: float) -> None:
        """Queues the commit, whose `saved` tells how it went."""
        if asked_at < self._failed_at:  # It has already waited through one failure.
            raise Unavailable
        self._waiting.append(commit)
        self._start()

    async def settled(self, server: int) -> None:
        """Waits for the server's commits that are still on their way, whether or not their snapshot is cached."""
        for commit in [*self._writing, *self._waiting]:
            if commit.snapshot.server == server:
                await commit.settled.wait()

    def note_answered(self, entry_id: int) -> None:
        """Marks that the entry's reply has arrived. Nobody waits for this, so it rides with the next transaction."""
        self._answered.append(entry_id)
        if self._marking is None:
            self._marking = asyncio.get_running_loop().call_later(_MOMENT, self._save_marks)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        """Runs the work as one transaction, perhaps on another thread.

        Upkeep writes here too, so that commands queue behind it and never find the database locked.
        """
        committing = False

        def whole(connection: Connection) -> T:
            nonlocal committing
            with connection.begin():
                result = work(connection)
                committing = True
            return result

        async with self._turn:
            try:
                return await self._line.run(whole)
            except IntegrityError as error:
                raise Conflict from error
            except (SQLAlchemyError, OSError) as error:
                log.warning("The database could not be written: %s", cause(error))
                await self._hang_up()
                cut_off = not isinstance(error, DBAPIError) or error.connection_invalidated
                if committing and cut_off:
                    raise Uncertain from error
                raise Unavailable from error

    async def execute(self, statement: Update | Delete | Insert) -> int:
        """Runs one statement as a transaction, and returns how many rows it changed."""
        return await self.transact(lambda connection: connection.execute(statement).rowcount)

    def idle(self) -> asyncio.Lock:
        """No transaction is under way for as long as this is held."""
        return self._turn

    def refuse_more(self) -> None:
        """For a stop that cannot wait: whatever is not already being written fails now."""
        self._failed_at = float("inf")
        self._fail_waiting()

    async def close(self) -> None:
        self._save_marks()
        if self._draining:
            await self._draining
        await self._hang_up()

    def _start(self) -> None:
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())

    def _save_marks(self) -> None:
        if self._answered:
            self._marks_are_due = True
            self._start()

    def _fail_waiting(self) -> None:
        _settle(self._waiting, Unavailable())
        self._waiting = []

    async def _hang_up(self) -> None:
        with suppress(SQLAlchemyError, OSError):
            await self._line.hang_up()

    async def _drain(self) -> None:
        while self._waiting or self._marks_are_due:
            batch = self._writing = self._waiting
            self._waiting = []
            answered = self._take_answered()
            if failure := await self._attempt(batch, answered):
                await self._retry_singly(batch, failure)
                if batch and not isinstance(failure, Unavailable):
                    for entry_id in answered:
                        self.note_answered(entry_id)
            elif len(batch) >= _CROWD:
                await asyncio.sleep(_GATHERING)
        self._writing, self._draining = [], None

    def _take_answered(self) -> list[int]:
        if self._marking:
            self._marking.cancel()
        self._marking, self._marks_are_due = None, False
        answered, self._answered = self._answered, []
        return answered

    async def _attempt(self, batch: Sequence[Commit], answered: Sequence[int] = ()) -> Exception | None:
        if any(commit.snapshot.abandoned for commit in batch):  # It builds on a commit that failed.
            return Conflict()
        try:
            await self.transact(lambda connection: save(connection, batch, answered))
        except Exception as error:  # noqa: BLE001 - it is raised in the command that waits
            return error
        _settle(batch, None)
        return None

    async def _retry_singly(self, batch: Sequence[Commit], first: Exception) -> None:
        """One bad commit must not fail its neighbours. If the database is at fault, nobody waits to learn it again."""
        for place, commit in enumerate(batch):
            failure = await self._attempt([commit])
            if failure is None:
                continue
            database_is_down = isinstance(failure, Unavailable)
            if isinstance(first, Uncertain):  # The batch was cut off, so a conflict most likely means that it landed.
                failure = first
            if database_is_down:
                self._failed_at = max(self._failed_at, monotonic())
                _settle(batch[place:], failure)
                self._fail_waiting()
                return
            _settle([commit], failure)


def _settle(batch: Sequence[Commit], failure: Exception | None) -> None:
    for commit in batch:
        snapshot = commit.snapshot
        if failure:
            commit.failure, snapshot.abandoned = failure, True
        if snapshot.saving is commit.settled:
            snapshot.saving = None
        commit.settled.set()


class _SqliteLine:
    """A connection with a thread of its own, so that a whole transaction takes one trip there."""

    def __init__(self, file: Path) -> None:
        self._engine = blocking_engine(file)
        self._connection: Connection | None = None
        self._thread = ThreadPoolExecutor(1, "writer")

    async def run(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, work)

    async def hang_up(self) -> None:
        if self._connection:
            await self.run(self._close)

    def _run(self, work: Callable[[Connection], T]) -> T:
        if self._connection is None:
            self._connection = self._engine.connect()
        return work(self._connection)

    def _close(self, connection: Connection) -> None:
        self._connection = None
        connection.close()


class _PostgresLine:
    """A connection on the event loop, where its driver lives."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None

    async def run(self, work: Callable[[Connection], T]) -> T:
        if self._connection is None:
            self._connection = await self._engine.connect()
        return await self._connection.run_sync(work)

    async def hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()


_REVISIONS = select(servers.c.id, servers.c.revision).where(servers.c.id.in_(bindparam("ids", expanding=True)))
_PLACE = [column.name for column in records.primary_key]
_DROP_RECORD = delete(records).where(*(records.c[name] == bindparam(name) for name in _PLACE))
_ADD_ENTRY, _ADD_SUBJECT, _ADD_ERASURE = entries.insert(), subjects.insert(), erasures.insert()
AMEND_ENTRY = update(entries).where(entries.c.id == bindparam("its_id"))
_AMEND_SERVER = update(servers).where(servers.c.id == bindparam("its_id"))
_ADVANCE_KNOWN = _AMEND_SERVER.where(servers.c.revision == bindparam("its_revision"))


def save(connection: Connection, commits: Sequence[Commit], answered: Sequence[int]) -> None:
    """Saves the commits with one statement a table. `answered` are entries whose replies have arrived."""
    advance, put_record = _upserts(connection.dialect.name)
    if commits and not _advance_known_server(connection, commits):
        _advance_servers(connection, advance, commits)
    rows: dict[Statement, list[Row]] = defaultdict(list)
    latest = {(commit.snapshot.server, place): body for commit in commits for place, body in commit.rows.items()}
    for (server, (campaign, kind, key)), body in latest.items():
        statement: Statement = _DROP_RECORD if body is None else put_record
        rows[statement].append({"server": server, "campaign": campaign, "kind": kind, "key": key, "body": body})
    for commit in commits:
        for statement, row in _journal_rows(commit):
            rows[statement].append(row)
    for statement in (put_record, _DROP_RECORD, _ADD_ENTRY, _ADD_SUBJECT, AMEND_ENTRY, _ADD_ERASURE, _AMEND_SERVER):
        if statement in rows:
            _execute(connection, statement, rows[statement])
    if answered:
        _execute(connection, AMEND_ENTRY, [{"its_id": entry, "unanswered": None} for entry in answered])


def _advance_known_server(connection: Connection, commits: Sequence[Commit]) -> bool:
    """The quick way, for a lone commit whose server stands at the revision before it. False for anything else."""
    if len(commits) > 1:
        return False
    commit = commits[0]
    expected: Row = {"its_id": commit.snapshot.server, "its_revision": commit.revision - 1}
    row = expected | {"revision": commit.revision, "expires": commit.expires}
    return _execute(connection, _ADVANCE_KNOWN, [row]).rowcount == 1


def _advance_servers(connection: Connection, advance: Insert, commits: Sequence[Commit]) -> None:
    """Advances each by as many revisions as it has commits. One that ends up elsewhere has had another writer."""
    by_server: dict[int, list[Commit]] = defaultdict(list)
    for commit in commits:
        by_server[commit.snapshot.server].append(commit)
    rows: list[Row] = [
        {"id": server, "kind": own[-1].kind, "revision": len(own), "expires": own[-1].expires}
        for server, own in by_server.items()
    ]
    _execute(connection, advance, rows)
    for server in connection.execute(_REVISIONS, {"ids": list(by_server)}).all():
        if server.revision != by_server[server.id][-1].revision:
            raise Conflict


def _journal_rows(commit: Commit) -> Iterator[tuple[Statement, Row]]:
    server, revision = commit.snapshot.server, commit.revision
    if entry := commit.entry:
        place: Row = {"id": entry.id, "server": server, "campaign": entry.campaign, "revision": revision}
        yield _ADD_ENTRY, {**place, **entry_row(entry), "reverses": entry.reverses, "unanswered": commit.unanswered}
        for subject in commit.subjects:
            yield _ADD_SUBJECT, {"entry": entry.id, "server": server, "revision": revision, **subject._asdict()}
    for amended in commit.amended:
        yield AMEND_ENTRY, {"its_id": amended.id, **entry_row(amended)}
    if commit.erasure:
        yield _ADD_ERASURE, {"server": server, "revision": revision, **commit.erasure.row}
        yield _AMEND_SERVER, {"its_id": server, "erased_at": commit.at}


def entry_row(entry: Entry) -> Row:
    """The columns that can be amended."""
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


@lru_cache
def _upserts(dialect: str) -> tuple[Insert, Insert]:
    server, record = upsert(servers, dialect), upsert(records, dialect)
    advanced = {"revision": servers.c.revision + server.excluded.revision, "expires": server.excluded.expires}
    advance = server.on_conflict_do_update(index_elements=["id"], set_=advanced)
    put_record = record.on_conflict_do_update(index_elements=_PLACE, set_={"body": record.excluded.body})
    return advance, put_record


def _execute(connection: Connection, statement: Statement, rows: Sequence[Row]) -> CursorResult[Any]:
    """Runs a statement for each row. Our values are plain, so they need none of SQLAlchemy's conversions."""
    sql, in_order = _compiled(statement, connection.dialect, tuple(rows[0]))
    return connection.exec_driver_sql(sql, [in_order(row) for row in rows])


@lru_cache(maxsize=32)
def _compiled(statement: Statement, dialect: Dialect, keys: tuple[str, ...]) -> tuple[str, Callable[[Row], Any]]:
    """The statement's SQL, and what puts a row's values in the order of its parameters."""
    compiled = statement.compile(dialect=dialect, column_keys=list(keys))
    return compiled.string, itemgetter(*compiled.positiontup or ())
