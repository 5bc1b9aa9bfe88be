"""Reaching a database, set up so that what is committed stays, and the ways in which that can fail."""

import logging
import os
import re
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlencode

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Dialect, Engine, NullPool, Select, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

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


class Unusable(Exception):
    """The database cannot be used as it is set up. The message is for the host."""


class Unavailable(Exception):
    """The database is locked, full or out of reach just now."""


class Uncertain(Unavailable):
    """The connection broke during a commit, which may or may not have landed."""


class Conflict(Exception):
    """Another writer has changed this server, or the entry is already in the journal."""


def cause(error: BaseException) -> str:
    """The driver's own words, without the statement and its values."""
    original = getattr(error, "orig", None) or error
    return str(original).partition("\n")[0] or type(original).__name__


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
        return _read_postgres_url(url)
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
    return _postgres_engine(url, patience)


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


# PostgreSQL is reached by a URL as a hosting service hands it out, directly or through a pooler such as PgBouncer.
_DRIVER_ARGUMENTS = {"host", "port", "user", "password", "ssl", "passfile", "target_session_attrs"}
_FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
_LIBPQ_OPTIONS = {
    *_FILES,
    *("application_name", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "krbsrvname", "gsslib"),
}
"""The driver reads these only from a URL of its own."""
_KNOWN = {*_DRIVER_ARGUMENTS, *_LIBPQ_OPTIONS, "options", "schema"}
_FOR_OTHER_CLIENTS = {
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "socket_timeout", "connect_timeout"),
    *("statement_cache_size", "prepared_statement_cache_size", "channel_binding", "gssencmode", "client_encoding"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("fallback_application_name", "sslcompression", "sslsni"),
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}
"""As JDBC and Node spell them."""
_SETTING = re.compile(r"(?:^|\s)(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)")
"""One `-c name=value` or `--name=value` of libpq's `options`, where a backslash protects a space."""
_THROUGH_A_POOLER = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
"""No statement is named or kept, since the next transaction may be on another of the server's connections."""


def _read_postgres_url(url: URL) -> URL:
    """An option that we do not know is refused: it may be a misspelling of one that protects the connection."""
    if "@" in f"{url.host}{url.database}":  # The rest of the password would be shown as the host.
        raise Unusable("DATABASE_URL has an @ in its password. Write that as %40.")
    query = {key: values[-1] for key, values in url.normalized_query.items() if key not in _FOR_OTHER_CLIENTS}
    if mode := query.pop("sslmode", None) or query.get("ssl"):
        query["ssl"] = _SSL_MODES.get(mode, mode)
    if unknown := sorted(query.keys() - _KNOWN):
        raise Unusable(f"DATABASE_URL has an option that Tallybones does not know: {unknown[0]}. Correct or remove it.")
    for key in query.keys() & _FILES:
        if query[key] != "system" and query.get("ssl") != "disable" and not Path(query[key]).is_file():
            raise Unusable(f"The {key} in DATABASE_URL is {query[key]}, and there is no such file.")
    return url.set(query=query)


def _postgres_engine(url: URL, patience: float) -> AsyncEngine:
    """The URL's options are of three kinds: the driver's arguments, libpq's options, and the session's settings."""
    query = {key: values[-1] for key, values in url.normalized_query.items()}
    options = query.get("options", "")
    settings = {name.replace("-", "_"): re.sub(r"\\(.)", r"\1", value) for name, value in _SETTING.findall(options)}
    if "schema" in query:
        settings["search_path"] = query["schema"]
    settings["lock_timeout"] = f"{patience * 1000:.0f}"

    arguments: dict[str, Any] = {"timeout": max(patience, 5), "command_timeout": 40 * patience}
    libpq = {"application_name": "tallybones"} | {key: query[key] for key in query.keys() & _LIBPQ_OPTIONS}
    if libpq.get("sslrootcert") == "system":
        del libpq["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    if routing := _SETTING.sub("", options).strip():  # Some services find the database by it.
        libpq["options"] = routing
    arguments["dsn"] = f"postgresql://?{urlencode(libpq)}"

    bare = url.difference_update_query(query.keys() - _DRIVER_ARGUMENTS)
    try:
        engine = create_async_engine(bare, connect_args=arguments, hide_parameters=True, max_overflow=0)
    except ModuleNotFoundError:
        raise Unusable('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None
    sessions = _Sessions(settings)
    event.listen(engine.sync_engine, "do_connect", sessions.open)
    event.listen(engine.sync_engine, "begin", sessions.begin)
    return engine


class _Sessions:
    """Applies settings: once to a connection that is ours alone, and to each transaction through a pooler.

    A pooler refuses them at the start of a connection, and would hand a session's on to its other clients.
    """

    def __init__(self, settings: dict[str, str]) -> None:
        self._settings = settings
        self._pooled: bool | None = None

    def open(self, dialect: Dialect, _record: object, positional: list[Any], arguments: dict[str, Any]) -> Any:
        if self._pooled is None:
            probe: Any = dialect.connect(*positional, **arguments, **_THROUGH_A_POOLER)
            try:
                self._pooled = probe.run_async(_is_pooled)
            finally:
                probe.close()
        extra = _THROUGH_A_POOLER if self._pooled else {"server_settings": self._settings}
        return dialect.connect(*positional, **arguments, **extra)

    def begin(self, connection: Connection) -> None:
        if self._pooled:
            connection.execute(select(*(func.set_config(name, value, True) for name, value in self._settings.items())))


async def _is_pooled(connection: Any) -> bool:
    """A pooler greets us with a process id of its own making."""
    async with connection.transaction():
        return bool(await connection.fetchval("SELECT pg_backend_pid()") != connection.get_server_pid())
