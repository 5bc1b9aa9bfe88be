"""Reaching PostgreSQL by a URL as a hosting service hands it out, directly or through a pooler such as PgBouncer."""

import re
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, Dialect, event, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.errors import Unusable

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


def read_postgres_url(url: URL) -> URL:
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


def postgres_engine(url: URL, patience: float) -> AsyncEngine:
    query = {key: values[-1] for key, values in url.normalized_query.items()}
    settings = _settings(query) | {"lock_timeout": f"{patience * 1000:.0f}"}
    arguments = _arguments(query) | {"timeout": max(patience, 5), "command_timeout": 40 * patience}
    bare = url.difference_update_query(query.keys() - _DRIVER_ARGUMENTS)
    try:
        engine = create_async_engine(bare, connect_args=arguments, hide_parameters=True, max_overflow=0)
    except ModuleNotFoundError:
        raise Unusable('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None
    sessions = _Sessions(settings)
    event.listen(engine.sync_engine, "do_connect", sessions.open)
    event.listen(engine.sync_engine, "begin", sessions.begin)
    return engine


def _settings(query: dict[str, str]) -> dict[str, str]:
    found = _SETTING.findall(query.get("options", ""))
    settings = {name.replace("-", "_"): re.sub(r"\\(.)", r"\1", value) for name, value in found}
    if "schema" in query:
        settings["search_path"] = query["schema"]
    return settings


def _arguments(query: dict[str, str]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    libpq = {"application_name": "tallybones"} | {key: query[key] for key in query.keys() & _LIBPQ_OPTIONS}
    if libpq.get("sslrootcert") == "system":
        del libpq["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    if routing := _SETTING.sub("", query.get("options", "")).strip():  # Some services find the database by it.
        libpq["options"] = routing
    return arguments | {"dsn": f"postgresql://?{urlencode(libpq)}"}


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
