"""Carrying out the erasures that commits have begun, in the background. Each step can be repeated after a crash.

A commit begins one by saving its Erasure. From then on, whatever that covers is hidden from every read, while the
Eraser works through the journal in slices. A server's or a campaign's entries are deleted, and a member is taken out of
those that they share. Last, SQLite's free space is cleared.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, exists, func, select, tuple_, union, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.database import Reader
from bot.storage.entry import NOBODY, Details, Entry
from bot.storage.erasure.extent import Erasure
from bot.storage.erasure.space import free_some_pages, rewrite_if_small, truncate_log
from bot.storage.errors import Unavailable
from bot.storage.journal_queries import ENTRIES, read_entry
from bot.storage.models import entries, erasures, records, servers, subjects
from bot.storage.snapshot import ServerKind
from bot.storage.writer import AMEND_ENTRY, Row, Writer, entry_row

K = TypeVar("K")

_MOST_ROWS = 200
_MOST_BYTES = 200_000
_PAUSE = 0.005

_ENTRY_SIZE = func.length(entries.c.body) + func.coalesce(func.length(entries.c.summary), 0)

_RETRY_SECONDS = 2.0
_POLL_SECONDS = 0.2
_PENDING = select(erasures).where(erasures.c.server == bindparam("server")).order_by(erasures.c.revision)
_PLACE = records.c["campaign", "kind", "key"]


class Eraser:
    """One task for each server with an erasure under way, and one that tidies after them."""

    def __init__(self, engine: AsyncEngine, reader: Reader, writer: Writer) -> None:
        self._engine, self._reader, self._writer = engine, reader, writer
        self._working: dict[int, asyncio.Task[None]] = {}
        self._tidying: asyncio.Task[None] | None = None
        self._untidy = False
        self._erased = False
        """Whether an erasure has been carried out since the last tidying."""

    async def pending(self, server: int) -> tuple[Erasure, ...]:
        return tuple(map(Erasure.of, await self._reader.rows(_PENDING, {"server": server})))

    def start(self, server: int) -> asyncio.Task[None]:
        """The task ends once the server has no erasure left. Tidying follows."""
        task = self._working[server] = asyncio.create_task(self._work(server, after=self._working.get(server)))
        return task

    async def finish(self, server: int) -> None:
        """Returns once the files hold no trace. The work goes on if the wait is cancelled."""
        await asyncio.wait([self.start(server)])
        await asyncio.wait([self._tidying or self.tidy()])

    def tidy(self) -> asyncio.Task[None]:
        """The task gives free space back, and empties the log as soon as no reader needs it."""
        self._untidy = True
        if self._tidying is None or self._tidying.done():
            self._tidying = asyncio.create_task(self._tidy())
        return self._tidying

    async def drop_records(self, server: int, pending: Iterable[Erasure]) -> None:
        """Those of an erased server or campaign. Loading waits for this, so any later commit finds it done."""
        for erasure in pending:
            if erasure.member is not None:
                continue
            which = [records.c.server == server, exists().where(*_unused_since(server, erasure))]
            if erasure.campaign is not None:
                which.append(records.c.campaign == erasure.campaign)
            sized = select(func.length(records.c.body), *_PLACE).where(*which).limit(_MOST_ROWS)
            while found := await self._reader.rows(sized):
                for places in _slices((tuple(place), size) for size, *place in found):
                    await self._writer.execute(delete(records).where(*which, tuple_(*_PLACE).in_(places)))
                    await _give_way()

    async def delete_entries(self, *which: ColumnElement[bool]) -> None:
        while found := await self._reader.rows(select(entries.c.id, _ENTRY_SIZE).where(*which).limit(_MOST_ROWS)):
            for ids in _slices(found):
                await self._writer.execute(delete(entries).where(entries.c.id.in_(ids)))
                await _give_way()

    async def close(self) -> None:
        """What is left is taken up at the next start."""
        tasks = list(self._working.values())
        if self._tidying:
            tasks.append(self._tidying)
        async with self._writer.idle():
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, server: int, after: asyncio.Task[None] | None) -> None:
        try:
            if after:
                await after
            while not await self._try(server):  # noqa: ASYNC110
                await asyncio.sleep(_RETRY_SECONDS)
        finally:
            if self._working.get(server) is asyncio.current_task():
                del self._working[server]

    async def _try(self, server: int) -> bool:
        try:
            for erasure in await self.pending(server):
                await self._carry_out(server, erasure)
                self._erased = True
        except Unavailable:
            return False
        self.tidy()
        return True

    async def _carry_out(self, server: int, erasure: Erasure) -> None:
        if erasure.member is None:
            await self.drop_records(server, [erasure])
            await self.delete_entries(entries.c.server == server, erasure.hidden)
        else:
            async for ids in _entries_concerning(self._reader, server, erasure):
                await self._writer.transact(partial(_take_out, server, erasure, ids))
                await _give_way()
        await self._writer.transact(partial(_strike_off, server, erasure))

    async def _tidy(self) -> None:
        """Leaves nothing of erased rows in SQLite's files. PostgreSQL vacuums by itself."""
        while self._untidy and self._engine.dialect.name == "sqlite":
            self._untidy, emptied = False, False
            with suppress(Unavailable):
                while await self._writer.transact(free_some_pages):
                    await _give_way()
                if self._erased:
                    self._erased = False
                    await self._writer.transact(rewrite_if_small)
                emptied = await self._empty_log()
            if not emptied:
                self._untidy = True
                await asyncio.sleep(_POLL_SECONDS)

    async def _empty_log(self) -> bool:
        """Empties the write-ahead log, without waiting. False while a reader, such as a backup, still needs it."""
        try:
            async with self._engine.connect() as connection:  # The long part needs no turn at writing.
                log: Any = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")).one()
        except SQLAlchemyError as error:
            raise Unavailable from error
        if log.checkpointed < log.log:
            return False
        return await self._writer.transact(truncate_log)


def _unused_since(server: int, erasure: Erasure) -> tuple[ColumnElement[bool], ...]:
    return servers.c.id == server, servers.c.revision == erasure.revision


def _strike_off(server: int, erasure: Erasure, connection: Connection) -> None:
    """Ends an erasure that is complete. An erased server goes with it, unless it has been used again."""
    connection.execute(delete(erasures).where(erasures.c.server == server, erasures.c.revision == erasure.revision))
    if erasure.member is None and erasure.campaign is None:
        connection.execute(delete(servers).where(*_unused_since(server, erasure)))


def _slices(sized: Iterable[tuple[K, int]]) -> Iterator[list[K]]:
    """The keys of rows, in transactions so small that no command waits long behind one."""
    keys: list[K] = []
    total = 0
    for key, size in sized:
        if keys and (len(keys) == _MOST_ROWS or total + size > _MOST_BYTES):
            yield keys
            keys, total = [], 0
        keys.append(key)
        total += size
    if keys:
        yield keys


async def _give_way() -> None:
    """Between slices. Another process can only poll for SQLite's lock, and would never find it free otherwise."""
    await asyncio.sleep(_PAUSE)


_WINDOW = 2000
_BODIES = select(*entries.c["id", "body"]).where(entries.c.id.in_(bindparam("ids", expanding=True)))
_ORDER = (entries.c.campaign, entries.c.revision)
_DROP_SUBJECT = delete(subjects).where(subjects.c.entry == bindparam("its_id"), subjects.c.key == bindparam("its_key"))


async def _entries_concerning(reader: Reader, server: int, erasure: Erasure) -> AsyncIterator[list[int]]:
    """Slices of the ids of entries that hold something of the member's, each campaign's newest first."""
    characters = bindparam(
        "characters", erasure.characters, expanding=True, literal_execute=True, type_=subjects.c.key.type
    )
    about_them = (subjects.c.owner == erasure.member) | subjects.c.key.in_(characters)
    listed = (entries.c.member == erasure.member) | exists().where(subjects.c.entry == entries.c.id, about_them)
    newest = (
        select(*_ORDER, entries.c.id, _ENTRY_SIZE.label("size"), listed.label("listed"))
        .where(entries.c.server == server, entries.c.revision <= erasure.revision, listed | erasure.suspect)
        .order_by(*(column.desc() for column in _ORDER))
        .limit(_WINDOW)
    )
    window = newest
    while rows := await reader.rows(window):
        theirs = {row.id for row in rows if row.listed}
        # A change to a fight, or an offer, can hold something of a member who is no subject of its entry.
        for ids in _slices((row.id, row.size) for row in rows if not row.listed):
            theirs |= await asyncio.to_thread(_with_a_trace, erasure, await reader.rows(_BODIES, {"ids": ids}))
        for ids in _slices((row.id, row.size) for row in rows if row.id in theirs):
            yield ids
        window = newest.where(tuple_(*_ORDER) < (rows[-1].campaign, rows[-1].revision))


def _with_a_trace(erasure: Erasure, bodies: Sequence[tuple[int, str]]) -> set[int]:
    """The ids of those entries that hold something of the member's."""
    found = set()
    for entry_id, body in bodies:
        try:
            has_trace = erasure.is_in_details(msgspec.json.decode(body, type=Details))
        except msgspec.DecodeError:
            has_trace = erasure.is_in_row(body)
        if has_trace:
            found.add(entry_id)
    return found


def _take_out(server: int, erasure: Erasure, ids: Sequence[int], connection: Connection) -> None:
    """Rewrites these entries without the member, and deletes those of which nothing is left."""
    # This locks out the server's commits in other processes, which could amend an entry between our read and write.
    connection.execute(update(servers).where(servers.c.id == server).values(revision=servers.c.revision))
    their_subjects: list[Row] = []
    changing_others: set[int] = set()
    held = select(*subjects.c["entry", "key", "change"]).where(subjects.c.entry.in_(ids))
    for entry_id, key, change in connection.execute(held).all():
        if erasure.covers(key.rpartition(":")[2]):
            their_subjects.append({"its_id": entry_id, "its_key": key})
        elif change:
            changing_others.add(entry_id)

    kept: dict[int, Entry] = {}
    standing = []
    for row in connection.execute(ENTRIES.where(entries.c.id.in_(ids))).all():
        if entry := read_entry(row):
            left = erasure.remainder(entry)
            in_the_way = left.member == NOBODY and entry.id in changing_others
            if in_the_way or _is_of_use(left):
                kept[entry.id] = left
            if in_the_way and not entry.undone:
                standing.append(entry.id)

    connection.execute(delete(entries).where(entries.c.id.in_(set(ids) - kept.keys())))
    if kept:
        connection.execute(AMEND_ENTRY, [{"its_id": entry.id, **entry_row(entry)} for entry in kept.values()])
    if their_subjects:
        connection.execute(_DROP_SUBJECT, their_subjects)
    once_theirs = update(subjects).where(subjects.c.entry.in_(kept), subjects.c.owner == erasure.member)
    connection.execute(once_theirs.values(owner=NOBODY))
    anonymous = [entry.id for entry in kept.values() if entry.member == NOBODY]
    connection.execute(update(entries).where(entries.c.id.in_(anonymous)).values(unanswered=None))
    undoable = update(subjects).where(subjects.c.entry.in_(standing), subjects.c.change == "undoable")
    connection.execute(undoable.values(change="lasting"))


def _is_of_use(entry: Entry) -> bool:
    return bool(entry.summary) or entry.can_be_undone or any(offer.action for offer in entry.details.offers)


async def servers_of(reader: Reader, member: int) -> list[tuple[int, ServerKind]]:
    """Every server that holds anything of the member's. It reads the whole database."""
    listing = union(
        select(records.c.server).where(records.c.key == str(member)),
        select(entries.c.server).where(entries.c.member == member),
        select(subjects.c.server).where(subjects.c.owner == member),
        select(erasures.c.server).where(erasures.c.member == member),
    )
    holding = {server for (server,) in await reader.rows(select(listing.subquery()))}
    erasure = Erasure(member)
    for table in (records, entries):
        async for row in _every_row(reader, table):
            if row.server not in holding and erasure.is_in_row(row.body):
                holding.add(row.server)
    every_server = await reader.rows(select(*servers.c["id", "kind"]))
    return [(server, kind) for server, kind in every_server if server in holding]


async def _every_row(reader: Reader, table: Table) -> AsyncIterator[Any]:
    key = list(table.primary_key)
    window = first = select(table).order_by(*key).limit(_MOST_ROWS)
    while rows := await reader.rows(window):
        for row in rows:
            yield row
        window = first.where(tuple_(*key) > tuple(getattr(rows[-1], column.name) for column in key))
