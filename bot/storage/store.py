"""Each server's records, in a cache that is bounded by size.

A command reads its server's Snapshot, and never the record table. A commit changes the Snapshot at once and reaches the
disk a moment later, so the server's next command can run meanwhile, and share the same sync. Three rules keep it safe:

- Nothing that was read from a Snapshot is shown until the Snapshot is saved.
- A commit that fails abandons its Snapshot. Whatever was built on it fails too, and the server is loaded afresh.
- Each commit advances the server's revision by one. If the database then holds another number, someone else has
  written, and the commit fails with a Conflict.

A read alone would never meet that Conflict, and could go on showing what another process has erased. So the cache is
trusted for only a second before the store asks about erasures.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from cachetools import LRUCache
from sqlalchemy import URL, bindparam, select

from bot.storage.database import Reader, connect
from bot.storage.erasure.eraser import Eraser
from bot.storage.errors import Unavailable
from bot.storage.models import records, servers
from bot.storage.snapshot import SET_ASIDE, Commit, Place, Snapshot
from bot.storage.writer import Writer

CACHE_BYTES = 64 << 20
TRUSTED_SECONDS = 1.0
"""How long the cache is used before asking whether another process has erased anything."""

_CLOCK_SKEW = 300
_SMALL_ROW = 1024
_SMALL_SERVER = 300_000
"""In bytes of memory. Decoding one of these takes a few milliseconds."""

_REVISION = select(servers.c.revision).where(servers.c.id == bindparam("server"))
_ERASED = select(servers.c.id, servers.c.erased_at, servers.c.revision).where(servers.c.erased_at >= bindparam("since"))
_LOAD = (
    select(
        records.c.campaign,
        records.c.kind,
        records.c.key,
        records.c.body,
        *servers.c["revision", "expires", "erased_at"],
    )
    .outerjoin_from(servers, records)
    .where(servers.c.id == bindparam("server"))
)


class Store:
    """The database, as the host sees it. Whoever calls `snapshot` and `commit` holds that server's lock."""

    def __init__(self, url: URL, decode: Callable[[Snapshot, list[tuple[Place, str]]], None]) -> None:
        self._engine = connect(url)
        self._decode = decode
        self._cache: LRUCache[int, Snapshot] = LRUCache(CACHE_BYTES, _weight)
        self._checked_at = time.time()
        self._checking = asyncio.Lock()
        self.reader = Reader(self._engine)
        self.writer = Writer(self._engine)
        self.eraser = Eraser(self._engine, self.reader, self.writer)

    def cached(self, server: int) -> Snapshot | None:
        try:
            snapshot = self._cache[server]
        except KeyError:
            return None
        if snapshot.abandoned:
            return None
        return snapshot

    async def snapshot(self, server: int) -> Snapshot:
        if not self._is_trusted():
            await self.notice_erasures()
        return self.cached(server) or await self.load(server)

    async def load(self, server: int) -> Snapshot:
        await self.writer.settled(server)
        # The records of a server or a campaign that is being erased must be gone before anything is read.
        erasures = await self.eraser.pending(server)
        await self.eraser.drop_records(server, erasures)
        snapshot = Snapshot(server, erasures=erasures)
        if rows := await self.reader.rows(_LOAD, {"server": server}):
            snapshot.revision, snapshot.erased_at = rows[0].revision, rows[0].erased_at
            snapshot.counting_down = rows[0].expires is not None
            if snapshot.erased_at is not None and erasures != await self.eraser.pending(server):
                return await self.load(server)
            bodies = [((campaign, kind, key), body) for campaign, kind, key, body, *_ in rows if kind]
            await self._fill(snapshot, bodies)
        self._cache[server] = snapshot
        return snapshot

    def commit(self, commit: Commit, asked_at: float) -> None:
        """The snapshot changes at once, so that the server's next command can share this one's sync to disk."""
        snapshot = commit.snapshot
        commit.revision = snapshot.revision + 1
        self.writer.write(commit, asked_at)
        snapshot.revision, snapshot.counting_down = commit.revision, False
        snapshot.saving = commit.settled
        if commit.erasure:
            self.evict(snapshot.server)
            return
        created = False
        for (campaign, kind, key), record in commit.records.items():
            kept = snapshot.records.setdefault((campaign, kind), {})
            if record is None:
                kept.pop(key, None)
            else:
                created |= key not in kept
                kept[key] = record
        # What a row replaces is not known, so this errs high. Loading the server again measures it afresh.
        grown = [body for body in commit.rows.values() if body and (created or len(body) > _SMALL_ROW)]
        if grown:
            snapshot.size += _size(grown)
            if self._cache.get(snapshot.server) is snapshot:
                self._cache[snapshot.server] = snapshot

    async def notice_erasures(self) -> None:
        """Drops from the cache what `tallybones erase` has changed, which a mere read would otherwise go on showing."""
        if self._is_trusted():
            return
        async with self._checking:
            if self._is_trusted():
                return
            since = int(min(time.time(), self._checked_at)) - _CLOCK_SKEW
            with suppress(Unavailable):
                for server, erased_at, revision in await self.reader.rows(_ERASED, {"since": since}):
                    snapshot = self._cache.get(server)
                    if snapshot and (snapshot.erased_at != erased_at or snapshot.revision < revision):
                        self.evict(server)
            self._checked_at = time.time()

    async def refresh(self, server: int) -> None:
        """For a server that may have another writer, whose changes a mere read would otherwise miss."""
        snapshot = self.cached(server)
        if snapshot is None:
            return
        stored = await self.reader.rows(_REVISION, {"server": server})
        if not stored or stored[0].revision != snapshot.revision:
            self.evict(server)

    def evict(self, server: int) -> None:
        self._cache.pop(server, None)

    async def close(self) -> None:
        await self.eraser.close()
        await self.writer.close()
        await self._engine.dispose()

    def _is_trusted(self) -> bool:
        return 0 <= time.time() - self._checked_at < TRUSTED_SECONDS

    async def _fill(self, snapshot: Snapshot, rows: list[tuple[Place, str]]) -> None:
        snapshot.size = _size(body for _, body in rows)
        snapshot.unreadable = {place: body for place, body in rows if place[1] == SET_ASIDE}
        if snapshot.size <= _SMALL_SERVER:
            self._decode(snapshot, rows)
        else:
            await asyncio.to_thread(self._decode, snapshot, rows)


def _size(bodies: Iterable[str]) -> int:
    """Within a few percent of what tracemalloc counts for a thousand full sheets."""
    return sum(250 + 4 * len(body) for body in bodies)


def _weight(snapshot: Snapshot) -> int:
    """No one server can push out all the others."""
    return min(CACHE_BYTES // 2, 500 + snapshot.size)
