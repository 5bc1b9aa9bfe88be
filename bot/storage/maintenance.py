"""Work on a whole database: making it ready to serve, backing it up, and restoring it.

A backup is a SQLite file, whichever database it came from. SQLite keeps no checksums, so a backup is sealed with one in
its header. A file with no seal, such as an older backup or a bot's own database, is judged by its structure and its
JSON.
"""

import logging
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from sqlalchemy import URL, Connection, MetaData, func, inspect, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

import migrations
from bot.storage import models
from bot.storage.database import (
    check_readable_file,
    describe,
    file_of,
    patient_connection,
    read_only_connection,
    sole_bot,
    sqlite_url,
)
from bot.storage.erasure.space import allow_shrinking
from bot.storage.errors import Unusable, cause
from bot.storage.migrate import begin_alone, check_known, revision_of, upgrade

log = logging.getLogger(__name__)

_VERSION_TABLE = "alembic_version"
_ROWS_AT_ONCE = 1000

# Places in the header of a SQLite file.
_HEADER_BYTES = 100
_PAGE_SIZE, _WRITE_VERSION = slice(16, 18), slice(18, 19)
_CHECKSUM, _MARK = slice(60, 64), slice(68, 72)  # user_version and application_id, which SQLite leaves to us.
_SQLITE, _OUR_MARK, _WITHOUT_LOG = b"SQLite format 3\0", b"Taly", b"\x01"

_JSON_COLUMNS = ("body", "summary")

_MIGRATION_SECONDS = 600
"""How long to wait for another process to finish migrating."""


async def prepare(url: URL, data_folder: Path) -> None:
    await _migrate(url, data_folder)
    if file_of(url):
        try:
            async with patient_connection(url) as connection:
                await connection.run_sync(allow_shrinking)
        except Unusable as problem:
            log.warning("The database file will not shrink after an erasure. %s", problem)


async def _migrate(url: URL, data_folder: Path) -> None:
    """If need be, and after a backup. Of several processes that start together, one does it."""
    async with patient_connection(url, _MIGRATION_SECONDS) as connection:
        if await connection.run_sync(revision_of) == migrations.HEAD:
            return
        await connection.rollback()
        await connection.run_sync(begin_alone)
        revision = await connection.run_sync(revision_of)
        if revision == migrations.HEAD:
            return
        if revision is not None:
            check_known(revision)
            beside = file_of(url) or data_folder / "tallybones.db"
            backup = beside.with_name(f"{beside.stem}-{revision}-{time.strftime('%Y%m%d-%H%M%S')}.backup.db")
            await back_up(url, backup)
            log.warning("Backed up the database to %s before migrating it.", backup)
        await connection.run_sync(upgrade, migrations.HEAD)
        await connection.commit()
        log.info("Migrated the database to revision %s.", migrations.HEAD)


async def back_up(url: URL, file: Path) -> None:
    """The file appears only once it is whole. Rows are copied unread, so one that was set aside is no obstacle."""
    if file.exists():  # noqa: ASYNC240
        raise Unusable(f"{file} already exists. Choose another name, so that no backup is lost.")
    check_readable_file(file_of(url))
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, file.name)
        async with patient_connection(url) as reading:
            await _copy(reading, url, sqlite_url(partial))
        _seal(partial)
        partial.replace(file)  # noqa: ASYNC240


async def restore(file: Path, url: URL) -> None:
    """The target is not touched until the whole backup has proved sound."""
    source = sqlite_url(file)
    file = file.resolve()  # noqa: ASYNC240
    check_readable_file(file)
    with sole_bot(url):
        async with read_only_connection(file) as reading:
            await reading.run_sync(_check_sound, file)
            await reading.rollback()
            await _copy(reading, source, url)


async def _copy(reading: AsyncConnection, source: URL, target: URL) -> None:
    """Everything as it stood at one moment, in one transaction, into a database that holds no servers."""
    if file_of(source):
        await reading.exec_driver_sql("BEGIN")
    else:
        await reading.execution_options(isolation_level="REPEATABLE READ")
    revision = await reading.run_sync(revision_of)
    if revision is None:
        raise Unusable(f"{describe(source)} holds no Tallybones data.")
    check_known(revision)
    async with patient_connection(target) as writing:
        await writing.run_sync(begin_alone)
        await writing.run_sync(_clear, target)
        tables = await writing.run_sync(_create_tables, revision)
        try:
            for table in tables.sorted_tables:
                async for rows in (await reading.stream(select(table))).mappings().partitions(_ROWS_AT_ONCE):
                    await writing.execute(table.insert(), [dict(row) for row in rows])
        except SQLAlchemyError as error:
            raise Unusable(f"{describe(source)} could not be copied: {cause(error)}") from None
        await writing.commit()


def _clear(connection: Connection, target: URL) -> None:
    """A bot that has been started once has made its tables, perhaps at another revision than the backup's."""
    revision = revision_of(connection)
    if revision is None:
        return
    check_known(revision)
    if connection.scalar(select(models.servers.c.id).limit(1)) is not None:
        raise Unusable(f"{describe(target)} is not empty. Move it aside, or point DATABASE_URL at a new database.")
    ours = MetaData()
    ours.reflect(connection, only=lambda name, _: name in (*models.metadata.tables, _VERSION_TABLE))
    ours.drop_all(connection)


def _create_tables(connection: Connection, revision: str) -> MetaData:
    """Returns the tables as reflected, because a backup before a migration is older than the models."""
    others = {_VERSION_TABLE, *inspect(connection).get_table_names()}
    upgrade(connection, revision)
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name not in others)
    return tables


def _seal(file: Path) -> None:
    """The seal holds while the file has no write-ahead log. A bot that runs on it gives it one."""
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=DELETE")
    with file.open("r+b") as stream:
        stream.seek(_MARK.start)
        stream.write(_OUR_MARK)
        checksum = _checksum(stream)
        stream.seek(_CHECKSUM.start)
        stream.write(checksum)


def _checksum(stream: BinaryIO) -> bytes:
    stream.seek(0)
    header = bytearray(stream.read(_HEADER_BYTES))
    del header[_CHECKSUM]
    checksum = zlib.crc32(header)
    while block := stream.read(1 << 20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)


def _check_sound(connection: Connection, file: Path) -> None:
    """Refuses a file that is cut short, or has a damaged page or record."""
    with file.open("rb") as stream:
        header = stream.read(_HEADER_BYTES)
        if not header.startswith(_SQLITE):
            raise Unusable(f"{file} is not a database. Name a file that `tallybones backup` made.")
        page_size = int.from_bytes(header[_PAGE_SIZE])
        if page_size and file.stat().st_size % page_size:
            raise _damaged(file, "it ends in the middle of a page, as a copy that was cut short does")
        if (header[_MARK], header[_WRITE_VERSION]) == (_OUR_MARK, _WITHOUT_LOG):
            if _checksum(stream) != header[_CHECKSUM]:
                raise _damaged(file, "it has changed since the backup was taken")
            return
    try:
        _check_pages(connection, file)
        _check_records(connection, file)
    except DBAPIError as error:
        raise _damaged(file, cause(error)) from None


def _check_pages(connection: Connection, file: Path) -> None:
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if verdict != "ok":
        raise _damaged(file, verdict.splitlines()[-1])
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise _damaged(file, "a row belongs to a server or an entry that is not there")


def _check_records(connection: Connection, file: Path) -> None:
    tables = MetaData()
    tables.reflect(connection)
    columns = (column for table in tables.sorted_tables for column in table.c if column.name in _JSON_COLUMNS)
    for column in columns:
        if broken := connection.scalar(select(func.count()).where(column.is_not(None), func.json_valid(column) == 0)):
            raise Unusable(
                f"{file} is damaged: {broken} of the rows in its {column.table.name} table cannot be read. "
                "Nothing was restored. Use another backup.\n"
                "If the bot had already set those aside, take a backup of this file, and restore that:\n"
                f"  DATABASE_URL=sqlite:///{file} tallybones backup as-it-is.db"
            )


def _damaged(file: Path, how: str) -> Unusable:
    return Unusable(f"{file} is damaged: {how}. Nothing was restored. Copy it again, or use another backup.")
