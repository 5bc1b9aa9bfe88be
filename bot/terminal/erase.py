"""`tallybones erase`: what `/data forget-me` does, on every server, for someone who can no longer type it."""

import asyncio
from contextlib import suppress

from sqlalchemy import URL

from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.replies.reply import Reply
from bot.settings import data_folder
from bot.storage.database import check_readable_file, describe, file_of
from bot.storage.erasure.eraser import servers_of
from bot.storage.errors import Unavailable, Unusable
from bot.storage.maintenance import prepare
from bot.storage.store import TRUSTED_SECONDS
from bot.table.personal_data import erase_member
from bot.table.table import Table
from bot.terminal.session import Session
from engine.text import counted

_TRIES = 20
_QUIET_SECONDS = 5


async def erase(url: URL, member: int) -> None:
    check_readable_file(file_of(url))
    await prepare(url, data_folder())
    host = Host(url, LIBRARY)
    try:
        servers = await servers_of(host.store.reader, member)
        for server, kind in servers:
            await _begin(Session(host, server, kind), member)
        finishing = asyncio.gather(*(host.store.eraser.finish(server) for server, _ in servers))
        if servers:  # A running bot goes on trusting its cache for this long.
            await asyncio.sleep(1.5 * TRUSTED_SECONDS)
        await asyncio.wait([finishing], timeout=_QUIET_SECONDS)
        if not finishing.done():
            print("The data is out of sight. Finishing, which also waits for any backup that is running.", flush=True)
        await finishing
    except Unavailable:
        raise Unusable(f"The database at {describe(url)} is not answering. Run the command again.") from None
    finally:
        await host.close()
    if servers:
        print(f"Erased member {member} on {counted(len(servers), 'server')}.")
    else:
        print(f"Nothing is kept of member {member} in {describe(url)}.")


async def _begin(session: Session, member: int) -> None:
    """A running bot may commit first, again and again."""
    session.member = member
    for _ in range(_TRIES):
        with suppress(Unavailable):
            await session.host.perform(session.new_call(), _erase)
            return
    raise Unavailable


async def _erase(table: Table) -> Reply:
    await erase_member(table)
    return Reply()
