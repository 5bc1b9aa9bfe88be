"""How long things are kept, and the sweep that lets them go."""

import asyncio
import logging
from collections.abc import Callable, Collection

from sqlalchemy import Connection, delete, insert, select, update

from bot.storage.erasure.extent import Erasure
from bot.storage.models import entries, erasures, memberships, servers, upsert
from bot.storage.snapshot import OUTSIDE_SECONDS
from bot.storage.store import Store

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
GRACE_DAYS = 30
"""How long a server's data outlives the bot's removal from it."""

_TIDY_SECONDS = 2


async def joined_servers(store: Store) -> set[int]:
    """Those that have the bot user, kept so that a removal is noticed even if it happened while the bot was down."""
    return {server for (server,) in await store.reader.rows(select(memberships))}


async def note_joined(store: Store, joined: Collection[int]) -> None:
    def add(connection: Connection) -> None:
        unless_there = upsert(memberships, connection.dialect.name).on_conflict_do_nothing()
        connection.execute(unless_there, [{"server": server} for server in joined])

    if joined:
        await store.writer.transact(add)


async def note_left(store: Store, server: int, at: int) -> None:
    """In this order, so that a crash between the two loses no countdown."""
    await set_removed(store, server, at)
    await store.writer.execute(delete(memberships).where(memberships.c.server == server))


async def set_removed(store: Store, server: int, at: int | None) -> None:
    """Starts the countdown, or with None stops it. Any use of the server stops it too."""
    expires = None if at is None else at + GRACE_DAYS * DAY
    await store.writer.execute(update(servers).where(servers.c.id == server).values(expires=expires))
    store.evict(server)


async def counting_down(store: Store) -> set[int]:
    removed = select(servers.c.id).where(servers.c.kind == "guild", servers.c.expires.is_not(None))
    return {server for (server,) in await store.reader.rows(removed)}


async def resume_erasures(store: Store, concerns: Callable[[int], bool]) -> None:
    """Those that a stop or a crash cut short, on the servers that `concerns` picks."""
    for (server,) in await store.reader.rows(select(erasures.c.server).distinct()):
        if concerns(server):
            store.eraser.start(server)
    store.eraser.tidy()


async def sweep(store: Store, now: int, journal_days: int, concerns: Callable[[int], bool]) -> None:
    for server, kind in await store.reader.rows(select(*servers.c["id", "kind"]).where(servers.c.expires <= now)):
        if concerns(server) and await _begin_erasing(store, server, now):
            if kind == "guild":
                log.warning("Erasing server %d: the bot was removed from it %d days ago.", server, GRACE_DAYS)
            await store.eraser.start(server)
    await store.eraser.delete_entries(entries.c.at <= now - journal_days * DAY)
    outside = entries.c.server.in_(select(servers.c.id).where(servers.c.kind == "outside"))
    # The + 0 keeps the planner off the index by age, which would walk every server's old entries.
    await store.eraser.delete_entries(outside, entries.c.at + 0 <= now - OUTSIDE_SECONDS)
    await asyncio.wait([store.eraser.tidy()], timeout=_TIDY_SECONDS)


async def _begin_erasing(store: Store, server: int, now: int) -> bool:
    """False if the server has just been used after all."""
    expired = update(servers).where(servers.c.id == server, servers.c.expires <= now)
    advance = expired.values(revision=servers.c.revision + 1, expires=None, erased_at=now)

    def begin(connection: Connection) -> bool:
        revision = connection.scalar(advance.returning(servers.c.revision))
        if revision is not None:
            connection.execute(insert(erasures).values(server=server, revision=revision, **Erasure().row))
        return revision is not None

    begun = await store.writer.transact(begin)
    store.evict(server)
    return begun
