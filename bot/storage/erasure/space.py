"""Clearing what is erased out of a SQLite file: its free pages, its log, and old copies of rows."""

import sqlite3
from typing import Any

from sqlalchemy import Connection

from bot.storage.errors import Unavailable

_INCREMENTAL = 2
_PAGES_A_SLICE = 250
_REWRITTEN_BYTES = 8 << 20
"""Rewriting this much holds the writer for about a tenth of a second."""


def allow_shrinking(connection: Connection) -> None:
    """Rewrites the file, once, so that free pages can be cut off its end."""
    if _pragma(connection, "auto_vacuum") != _INCREMENTAL:
        connection.exec_driver_sql(f"PRAGMA auto_vacuum={_INCREMENTAL}")
        connection.exec_driver_sql("VACUUM")


def free_some_pages(connection: Connection) -> bool:
    """Gives them back to the disk. False if there were none."""
    if not (_pragma(connection, "auto_vacuum") and _pragma(connection, "freelist_count")):
        return False
    # The pragma frees one page a step, and the driver takes every step only of a script.
    driver: Any = connection.connection.driver_connection
    try:
        driver.executescript(f"PRAGMA incremental_vacuum({_PAGES_A_SLICE})")
    except sqlite3.Error as error:
        raise Unavailable from error
    return True


def rewrite_if_small(connection: Connection) -> None:
    """Clears the old copies of rows that SQLite may leave in a page that it has rearranged. Nothing else does."""
    if _pragma(connection, "page_count") * _pragma(connection, "page_size") <= _REWRITTEN_BYTES:
        connection.exec_driver_sql("VACUUM")


def truncate_log(connection: Connection) -> bool:
    patience = _pragma(connection, "busy_timeout")
    _pragma(connection, "busy_timeout=10")
    busy = _pragma(connection, "wal_checkpoint(TRUNCATE)")
    _pragma(connection, f"busy_timeout={patience}")
    return not busy


def _pragma(connection: Connection, pragma: str) -> Any:
    return connection.exec_driver_sql(f"PRAGMA {pragma}").scalar()
