"""Copying a whole database. A backup is a SQLite file, whichever database it came from."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, inspect, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import models
from bot.storage.database import describe, file_of, patient_connection, read_only_connection, sole_bot, sqlite_url
from bot.storage.errors import Unusable, cause
from bot.storage.migrate import begin_alone, check_known, revision_of, upgrade
from bot.storage.soundness import check_sound, seal

_VERSION_TABLE = "alembic_version"
_ROWS_AT_ONCE = 1000


async def back_up(url: URL, file: Path) -> None:
    """The file appears only once it is whole. Rows are copied unread, so one that was set aside is no obstacle."""
    if file.exists():  # noqa: ASYNC240
        raise Unusable(f"{file} already exists. Choose another name, so that no backup is lost.")
    _check_readable(file_of(url))
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, file.name)
        async with patient_connection(url) as reading:
            await _copy(reading, url, sqlite_url(partial))
        seal(partial)
        partial.replace(file)  # noqa: ASYNC240


async def restore(file: Path, url: URL) -> None:
    """The target is not touched until the whole backup has proved sound."""
    source = sqlite_url(file)
    file = file.resolve()  # noqa: ASYNC240
    _check_readable(file)
    with sole_bot(url):
        async with read_only_connection(file) as reading:
            await reading.run_sync(check_sound, file)
            await reading.rollback()
            await _copy(reading, source, url)


def _check_readable(file: Path | None) -> None:
    if file and not file.is_file():
        raise Unusable(f"There is no database at {file}.")
    if file and not os.access(file, os.R_OK):
        raise Unusable(f"This user may not read {file}. Check its owner and its mode.")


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
