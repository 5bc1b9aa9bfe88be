"""Erasing what is no longer needed."""

from collections.abc import Callable, Collection

from sqlalchemy import Select, delete, select, update

from bot.storage.commit import OUTSIDE_SECONDS
from bot.storage.models import entries, servers
from bot.storage.store import Store

DAY = 24 * 60 * 60
GRACE_DAYS = 30
"""How long a server's data outlives the bot's removal from it."""

_CHUNK = 500


async def note_presence(store: Store, present: Collection[int], concerns: Callable[[int], bool], now: int) -> None:
    """For the servers that `concerns` picks: start the countdown if the bot is gone, and stop it if it is back."""
    known = await store.reader.rows(select(servers.c.id, servers.c.expires).where(servers.c.kind == "guild"), {})
    for server, expires in known:
        if concerns(server) and (server in present) == (expires is not None):
            await set_removed(store, server, None if server in present else now)


async def set_removed(store: Store, server: int, at: int | None) -> None:
    async with store.writer.transaction() as connection:
        expires = None if at is None else at + GRACE_DAYS * DAY
        await connection.execute(update(servers).where(servers.c.id == server).values(expires=expires))


async def sweep(store: Store, now: int, journal_days: int, concerns: Callable[[int], bool]) -> None:
    """In small transactions, so that no command waits long behind it."""
    expired = servers.c.expires <= now
    for (server,) in await store.reader.rows(select(servers.c.id).where(expired), {}):
        if concerns(server):
            await _delete_entries(store, select(entries.c.id).join(servers).where(servers.c.id == server, expired))
            async with store.writer.transaction() as connection:
                await connection.execute(delete(servers).where(servers.c.id == server, expired))
            store.evict(server)
    await _delete_entries(store, select(entries.c.id).where(entries.c.at <= now - journal_days * DAY))
    outside = entries.c.server.in_(select(servers.c.id).where(servers.c.kind == "outside"))
    # The + 0 keeps the planner off the index by age, which would walk every server's old entries.
    await _delete_entries(store, select(entries.c.id).where(outside, entries.c.at + 0 <= now - OUTSIDE_SECONDS))
    await store.writer.scrub()


async def _delete_entries(store: Store, ids: Select[int]) -> None:
    while found := [entry for (entry,) in await store.reader.rows(ids.limit(_CHUNK), {})]:
        async with store.writer.transaction() as connection:
            await connection.execute(delete(entries).where(entries.c.id.in_(found)))
