"""Leaving nothing of erased rows in SQLite's files. PostgreSQL vacuums by itself."""

import sqlite3
from typing import Any

from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.errors import Unavailable
from bot.storage.slices import give_way
from bot.storage.writer import Writer

_INCREMENTAL = 2
_PAGES_A_SLICE = 250
_REWRITTEN_BYTES = 8 << 20
"""Rewriting this much holds the writer for about a tenth of a second."""


async def allow_shrinking(connection: AsyncConnection) -> None:
    """Once for each file, which is rewritten so that free pages can be cut off its end."""
    if await _pragma(connection, "auto_vacuum") != _INCREMENTAL:
        await connection.exec_driver_sql(f"PRAGMA auto_vacuum={_INCREMENTAL}")
        await connection.exec_driver_sql("VACUUM")


async def rewrite_if_small(writer: Writer) -> None:
    """A page that SQLite has rearranged may keep an old copy of a row in its unused part. Only this clears that."""
    async with writer.transaction() as connection:
        if await _pragma(connection, "page_count") * await _pragma(connection, "page_size") <= _REWRITTEN_BYTES:
            await connection.exec_driver_sql("VACUUM")


async def shrink(writer: Writer) -> None:
    """Gives the file's free pages back to the disk."""
    while True:
        async with writer.transaction() as connection:
            if not (await _pragma(connection, "auto_vacuum") and await _pragma(connection, "freelist_count")):
                return
            # The pragma frees one page a step, and the driver takes every step only of a script.
            driver: Any = (await connection.get_raw_connection()).driver_connection
            try:
                await driver.executescript(f"PRAGMA incremental_vacuum({_PAGES_A_SLICE})")
            except sqlite3.Error as error:
                raise Unavailable from error
        await give_way()


async def empty_log(engine: AsyncEngine, writer: Writer) -> bool:
    """Empties the write-ahead log, without waiting. False while a reader, such as a backup, still needs it."""
    try:
        async with engine.connect() as connection:  # The long part needs no turn at writing.
            log: Any = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")).one()
    except SQLAlchemyError as error:
        raise Unavailable from error
    if log.checkpointed < log.log:
        return False
    async with writer.transaction() as connection:
        patience = await _pragma(connection, "busy_timeout")
        await _pragma(connection, "busy_timeout=10")
        busy = await _pragma(connection, "wal_checkpoint(TRUNCATE)")
        await _pragma(connection, f"busy_timeout={patience}")
    return not busy


async def _pragma(connection: AsyncConnection, pragma: str) -> Any:
    return (await connection.exec_driver_sql(f"PRAGMA {pragma}")).scalar()
