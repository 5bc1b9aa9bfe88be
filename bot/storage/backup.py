"""Copying a whole database. A backup is a SQLite file, whichever database it came from."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, MetaData, inspect, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import describe, file_of, patient_connection, sole_bot, sqlite_url
from bot.storage.errors import Unusable, cause
from bot.storage.migrate import begin_alone, check_known, revision_of, upgrade


async def back_up(url: URL, file: Path) -> None:
    """The file appears only once it is whole."""
    if file.exists():  # noqa: ASYNC240
        raise Unusable(f"{file} already exists. Choose another name, so that no backup is lost.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, file.name)
        await _copy(url, sqlite_url(partial))
        partial.replace(file)  # noqa: ASYNC240


async def restore(file: Path, url: URL) -> None:
    with sole_bot(url):
        await _copy(sqlite_url(file), url)


async def _copy(source: URL, target: URL) -> None:
    """Everything as it stood at one moment, into a database that holds no servers."""
    file = file_of(source)
    if file and not file.is_file():
        raise Unusable(f"There is no database at {file}.")
    async with patient_connection(source) as reading:
        await reading.exec_driver_sql("BEGIN" if file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        revision = await reading.run_sync(revision_of)
        if revision is None:
            raise Unusable(f"{describe(source)} holds no Tallybones data.")
        check_known(revision)
        async with patient_connection(target) as writing:
            theirs = await reading.run_sync(lambda connection: inspect(connection).get_table_names())
            tables = await _prepare(writing, target, revision)
            try:
                for table in (table for table in tables.sorted_tables if table.name in theirs):
                    async for rows in (await reading.stream(select(table))).mappings().partitions(5000):
                        await writing.execute(table.insert(), [dict(row) for row in rows])
            except SQLAlchemyError as error:
                raise Unusable(f"{describe(source)} could not be copied: {cause(error)}") from None
            await writing.commit()


async def _prepare(writing: AsyncConnection, target: URL, revision: str) -> MetaData:
    """Returns the tables as reflected, because a backup before a migration is older than the models."""
    await writing.run_sync(begin_alone)
    if await writing.run_sync(revision_of) is None:
        await writing.run_sync(upgrade, revision)
    tables = MetaData()
    await writing.run_sync(tables.reflect, only=lambda name, _: name != "alembic_version")
    occupied = await writing.scalar(select(tables.tables["server"]).limit(1)) is not None
    if occupied or await writing.run_sync(revision_of) != revision:
        raise Unusable(f"{describe(target)} is not empty. Move it aside, or point DATABASE_URL at a new database.")
    return tables
