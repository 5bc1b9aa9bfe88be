"""Each server's records, in a bounded cache that is written through."""

from collections.abc import Callable

from cachetools import LRUCache
from sqlalchemy import URL, bindparam, select

from bot.storage.commit import Commit, Place, Snapshot
from bot.storage.database import connect
from bot.storage.errors import Conflict, Uncertain
from bot.storage.models import records, servers
from bot.storage.reader import Reader
from bot.storage.writer import Writer

CACHED_RECORDS = 50_000

_REVISION = select(servers.c.revision).where(servers.c.id == bindparam("server"))
_LOAD = (
    select(servers.c.revision, records.c.campaign, records.c.kind, records.c.key, records.c.body)
    .outerjoin_from(servers, records)
    .where(servers.c.id == bindparam("server"))
)


class Store:
    """Whoever calls `load` and `commit` holds that server's lock."""

    def __init__(self, url: URL, decode: Callable[[Snapshot, list[tuple[Place, str]]], None]) -> None:
        self._engine = connect(url)
        self._decode = decode
        self._cache: LRUCache[int, Snapshot] = LRUCache(CACHED_RECORDS, _weight)
        self.reader = Reader(self._engine)
        self.writer = Writer(self._engine)

    def cached(self, server: int) -> Snapshot | None:
        return self._cache.get(server)

    async def load(self, server: int) -> Snapshot:
        snapshot = Snapshot(server)
        if rows := await self.reader.rows(_LOAD, {"server": server}):
            snapshot.revision = rows[0].revision
            self._decode(snapshot, [((campaign, kind, key), body) for _, campaign, kind, key, body in rows if kind])
        self._cache[server] = snapshot
        return snapshot

    async def commit(self, commit: Commit, asked_at: float) -> None:
        """The cache changes only once the commit is on disk."""
        snapshot = commit.snapshot
        try:
            await self.writer.write(commit, asked_at)
        except (Conflict, Uncertain):
            self.evict(snapshot.server)
            raise
        if commit.erases:
            self.evict(snapshot.server)
            await self.writer.scrub()
            return
        snapshot.revision += 1
        grew = False
        for (campaign, kind, key), record in commit.records.items():
            kept = snapshot.records.setdefault((campaign, kind), {})
            if record is None:
                kept.pop(key, None)
            else:
                grew |= key not in kept
                kept[key] = record
        if grew:
            self._cache[snapshot.server] = snapshot

    async def refresh(self, server: int) -> None:
        """For a server that may have another writer, whose changes a mere read would otherwise miss."""
        snapshot = self.cached(server)
        if snapshot and [(snapshot.revision,)] != list(await self.reader.rows(_REVISION, {"server": server})):
            self.evict(server)

    def evict(self, server: int) -> None:
        self._cache.pop(server, None)

    async def close(self) -> None:
        await self.writer.close()
        await self._engine.dispose()


def _weight(snapshot: Snapshot) -> int:
    return min(CACHED_RECORDS // 2, 2 + sum(map(len, snapshot.records.values())))
