"""Databases for the benchmarks to start on."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import CREATE
from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.storage import models
from bot.storage.database import file_of, read_url
from bot.storage.maintenance import prepare
from bot.terminal.session import Session
from tests.support.standin import server_id


async def fill(database, *, servers, bystanders, entries):
    """Real commands make the characters. The first server's journal is lengthened with copies of a real entry."""
    url, server = read_url(database), server_id(0)
    await prepare(url, file_of(url).parent)
    host = Host(url, LIBRARY)
    for start in range(1, servers, 200):
        others = map(server_id, range(start, min(start + 200, servers)))
        await asyncio.gather(*(Session(host, other, "guild").type(CREATE.format(0)) for other in others))
    session = Session(host, server, "guild")
    for number in range(bystanders):
        await session.type(f"/as p{number}")
        await session.type(CREATE.format(number))
    await session.type("/damage stun 1")
    await host.close()
    with closing(sqlite3.connect(file_of(url))) as stored, stored:
        newest = "SELECT id, revision FROM entry WHERE server = ? ORDER BY revision DESC"
        model, last = stored.execute(newest, [server]).fetchone()
        copies = [{"number": number, "model": model} for number in range(last + 1, entries + 1)]
        stored.executemany(_copying(models.entries, "id"), copies)
        stored.executemany(_copying(models.subjects, "entry"), copies)
        stored.execute("UPDATE server SET revision = max(revision, ?) WHERE id = ?", [entries, server])


@asynccontextmanager
async def terminal_on(prepare_database):
    """A terminal's session on the first server of a new database, and a folder for its files."""
    with TemporaryDirectory() as folder:
        database = f"sqlite:///{Path(folder, 'bot.db')}"
        await prepare_database(database)
        host = Host(read_url(database), LIBRARY)
        yield Session(host, server_id(0), "guild"), folder
        await host.close()


def _copying(table, key):
    values = ", ".join(":number" if column.name in (key, "revision") else column.name for column in table.columns)
    return f"INSERT INTO {table.name} SELECT {values} FROM {table.name} WHERE {key} = :model"
