"""Reaching a database, set up so that what is committed stays."""

import logging
import os
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, NullPool, Select, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import postgres
from bot.storage.errors import Unavailable, Unusable, cause

log = logging.getLogger(__name__)

PATIENCE = 0.7
"""Seconds to wait for a lock. Two tries still leave time to tell the player."""

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",  # What is erased must not linger in free pages.
    "cache_size=-8000",
    "wal_autocheckpoint=4000",  # Commits are durable in the log, and each checkpoint holds up the writer.
)

Query: TypeAlias = Select[*tuple[Any, ...]]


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
        return postgres.read_postgres_url(url)
    if url.database in (None, "", ":memory:"):
        raise Unusable("DATABASE_URL names no file, so nothing would be kept. Try sqlite:///tallybones.db.")
    return sqlite_url(Path(url.database))


def sqlite_url(file: Path) -> URL:
    file = Path(os.path.expanduser(file)).resolve()  # noqa: PTH111 - Path's own raises for an unknown user
    if file.is_dir():
        raise Unusable(f"{file} is a folder. Name a file in it, such as tallybones.db.")
    return URL.create(_DRIVERS["sqlite"], database=str(file))


def file_of(url: URL) -> Path | None:
    if url.get_backend_name() == "sqlite" and url.database:
        return Path(url.database)
    return None


def describe(url: URL) -> str:
    """Where the database is, with no password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}).render_as_string())


def check_readable_file(file: Path | None) -> None:
    if file and not file.is_file():
        raise Unusable(f"There is no database at {file}.")
    if file and not os.access(file, os.R_OK):
        raise Unusable(f"This user may not read {file}. Check its owner and its mode.")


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


def connect(url: URL, patience: float = PATIENCE) -> AsyncEngine:
    if file := file_of(url):
        file.parent.mkdir(parents=True, exist_ok=True)
        engine = create_async_engine(url, connect_args={"timeout": patience}, hide_parameters=True, max_overflow=0)
        event.listen(engine.sync_engine, "connect", _make_durable)
        return engine
    return postgres.postgres_engine(url, patience)


def blocking_engine(file: Path) -> Engine:
    """For a thread that has a SQLite file's connection to itself."""
    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, connect_args={"timeout": PATIENCE}, hide_parameters=True, poolclass=NullPool)
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


class Reader:
    """Runs queries, each on a connection of its own."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def rows(
        self, query: Query, values: Mapping[str, object] | None = None, *, again: bool = True
    ) -> Sequence[Any]:
        try:
            async with self._engine.connect() as connection:
                return (await connection.execute(query, values)).all()
        except (SQLAlchemyError, OSError) as error:
            # A pooled connection may have died while it lay idle.
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return await self.rows(query, values, again=False)
            log.warning("The database could not be read: %s", cause(error))
            raise Unavailable from error


def patient_connection(url: URL, patience: float = 30) -> AbstractAsyncContextManager[AsyncConnection]:
    """For work that no player is waiting on."""
    return _sole_connection(partial(connect, url, patience), describe(url))


def read_only_connection(file: Path) -> AbstractAsyncContextManager[AsyncConnection]:
    """To a SQLite file, which it leaves as it is. Unless there is a log to read too, it makes no file beside it."""
    query = {"uri": "true", "mode": "ro", "immutable": "0" if Path(f"{file}-wal").exists() else "1"}
    url = URL.create(_DRIVERS["sqlite"], database=file.as_uri(), query=query)
    return _sole_connection(partial(create_async_engine, url, hide_parameters=True), str(file))


@asynccontextmanager
async def _sole_connection(make_engine: Callable[[], AsyncEngine], place: str) -> AsyncIterator[AsyncConnection]:
    try:
        engine = make_engine()
        try:
            async with engine.connect() as connection:
                yield connection
        finally:
            await engine.dispose()
    except (SQLAlchemyError, OSError) as error:
        raise Unusable(f"The database at {place} cannot be used: {cause(error)}") from None
