"""Reaching a database, set up so that what is committed stays."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.errors import Unusable, cause

PATIENCE = 0.7
"""Seconds to wait for a lock. Two tries still leave time to tell the player."""

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_LIBPQ_OPTIONS = {"sslmode": "ssl", "connect_timeout": "", "channel_binding": ""}
"""Hosting services hand these out. asyncpg has another name for one, and no use for the others."""
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",  # What is erased must not linger in free pages.
    "cache_size=-16000",
    "wal_autocheckpoint=4000",  # Commits are durable in the log, and each checkpoint holds up the writer.
)


def read_url(text: str) -> URL:
    """A plain `sqlite:///...` or `postgresql://...` URL, with our driver filled in."""
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise Unusable(
            "DATABASE_URL must look like sqlite:///tallybones.db or postgresql://user:password@host/name."
        ) from None
    if url.get_backend_name() == "postgresql":
        if "@" in f"{url.host}{url.database}":  # The rest of the password would be shown as the host.
            raise Unusable("DATABASE_URL has an @ in its password. Write that as %40.")
        query = {_LIBPQ_OPTIONS.get(key, key): value for key, value in url.query.items()}
        return url.set(query={key: value for key, value in query.items() if key})
    if url.database in (None, "", ":memory:"):
        raise Unusable("DATABASE_URL names no file, so nothing would be kept. Try sqlite:///tallybones.db.")
    return sqlite_url(Path(url.database))


def sqlite_url(file: Path) -> URL:
    file = Path(os.path.expanduser(file)).resolve()  # noqa: PTH111 - Path's own raises for an unknown user
    if file.is_dir():
        raise Unusable(f"{file} is a folder. Name a file in it, such as tallybones.db.")
    return URL.create(_DRIVERS["sqlite"], database=str(file))


def file_of(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """Where the database is, with no password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}).render_as_string())


def connect(url: URL, patience: float = PATIENCE) -> AsyncEngine:
    if file := file_of(url):
        file.parent.mkdir(parents=True, exist_ok=True)
        engine = create_async_engine(url, connect_args={"timeout": patience}, hide_parameters=True, max_overflow=0)
        event.listen(engine.sync_engine, "connect", _make_durable)
        return engine
    settings = {"lock_timeout": f"{patience * 1000:.0f}", "application_name": "tallybones"}
    arguments = {"timeout": max(patience, 5), "command_timeout": 40 * patience, "server_settings": settings}
    try:
        return create_async_engine(url, connect_args=arguments, hide_parameters=True, max_overflow=0)
    except ModuleNotFoundError:
        raise Unusable('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None


@asynccontextmanager
async def patient_connection(url: URL, patience: float = 30) -> AsyncIterator[AsyncConnection]:
    """For work that no player is waiting on."""
    try:
        engine = connect(url, patience)
        try:
            async with engine.connect() as connection:
                yield connection
        finally:
            await engine.dispose()
    except (SQLAlchemyError, OSError, TypeError) as error:  # TypeError: an option in the URL that the driver lacks.
        raise Unusable(f"The database at {describe(url)} cannot be used: {cause(error)}") from None


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


@contextmanager
def sole_bot(url: URL) -> Iterator[None]:
    """Holds a SQLite file for one bot. The operating system lets go if the process dies."""
    file = file_of(url)
    if file is None:
        yield
        return
    try:
        held = FileLock(f"{file}.lock", blocking=False).acquire()
    except Timeout:
        raise Unusable(
            f"Another Tallybones is already running on {file}. Stop it first, or set DATABASE_URL."
        ) from None
    with held:
        yield
