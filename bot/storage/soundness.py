"""Telling a whole backup from a damaged one.

SQLite keeps no checksums, so a backup is sealed with one in its header. A file with no seal, such as an older backup
or a bot's own database, is judged by its structure and its JSON.
"""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection, MetaData, func, select
from sqlalchemy.exc import DBAPIError

from bot.storage.errors import Unusable, cause

# Places in the header of a SQLite file.
_HEADER_BYTES = 100
_PAGE_SIZE, _WRITE_VERSION = slice(16, 18), slice(18, 19)
_CHECKSUM, _MARK = slice(60, 64), slice(68, 72)  # user_version and application_id, which SQLite leaves to us.
_SQLITE, _OUR_MARK, _WITHOUT_LOG = b"SQLite format 3\0", b"Taly", b"\x01"

_JSON_COLUMNS = ("body", "summary")


def seal(file: Path) -> None:
    """The seal holds while the file has no write-ahead log. A bot that runs on it gives it one."""
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=DELETE")
    with file.open("r+b") as stream:
        stream.seek(_MARK.start)
        stream.write(_OUR_MARK)
        checksum = _checksum(stream)
        stream.seek(_CHECKSUM.start)
        stream.write(checksum)


def check_sound(connection: Connection, file: Path) -> None:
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


def _checksum(stream: BinaryIO) -> bytes:
    stream.seek(0)
    header = bytearray(stream.read(_HEADER_BYTES))
    del header[_CHECKSUM]
    checksum = zlib.crc32(header)
    while block := stream.read(1 << 20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)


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
