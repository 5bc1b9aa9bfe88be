"""Campaigns, sheets apart from trackers, replies as data, and a journal whose searchable parts are columns."""

import json
import logging
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.from_0001.journal import ServerJournal, as_json, characters_changed
from migrations.from_0001.records import rows_of

revision = "0002"
down_revision = "0001"

log = logging.getLogger("bot.migrations")

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
_OLD_RECORDS = sa.text("SELECT kind, key, body FROM record WHERE server = :server")
_OLD_ENTRIES = sa.text(
    "SELECT revision, body FROM entry WHERE server = :server AND revision > :after ORDER BY revision LIMIT 200"
)


def upgrade() -> None:
    records, entries, subjects = _create_tables()
    for server in op.get_bind().execute(sa.text("SELECT id FROM server")).scalars().all():
        journal = ServerJournal(server)
        _meet_changed_characters(server, journal)
        _insert(records, list(_records(server, journal)))
        for page in _pages(server):
            converted = list(_entries(page, journal))
            _insert(entries, [entry for entry, _ in converted])
            _insert(subjects, [subject for _, concerned in converted for subject in concerned])
    for name in ("subject", "entry", "record"):
        op.drop_table(name)
    for name in ("record", "entry", "subject"):
        op.rename_table(f"{name}_0002", name)
    _create_indexes()
    _make_room_for_erasures()
    # 0.1.0 also counted down for servers that never had the bot as a member, and did not note which was which.
    op.execute("UPDATE server SET expires = NULL WHERE kind = 'guild'")


def _create_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    records = op.create_table(
        "record_0002",
        sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("campaign", sa.BigInteger(), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("body", sa.Text(), nullable=False),
    )
    entries = op.create_table(
        "entry_0002",
        sa.Column("id", _ID, primary_key=True, autoincrement=False),
        sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), nullable=False),
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("member", sa.BigInteger(), nullable=False),
        sa.Column("channel", sa.BigInteger()),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("undoable_by", sa.BigInteger()),
        sa.Column("reverses", sa.BigInteger()),
        sa.Column("unanswered", sa.Text()),
        sa.Column("summary", sa.Text()),
        sa.Column("body", sa.Text(), nullable=False),
    )
    subjects = op.create_table(
        "subject_0002",
        sa.Column("entry", _ID, sa.ForeignKey("entry_0002.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("server", _ID, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("owner", sa.BigInteger()),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("change", sa.Text()),
        sqlite_with_rowid=False,
    )
    return records, entries, subjects


def _create_indexes() -> None:
    undoable = sa.text("undoable_by IS NOT NULL")
    op.create_index("entry_of_campaign", "entry", ["server", "campaign", "revision"], unique=True)
    op.create_index(
        "entry_of_member",
        "entry",
        ["server", "campaign", "undoable_by", "revision"],
        sqlite_where=undoable,
        postgresql_where=undoable,
    )
    op.create_index("entry_of_age", "entry", ["at"])
    op.create_index("subject_of_server", "subject", ["server", "key", "revision"])


def _make_room_for_erasures() -> None:
    erased = sa.text("erased_at IS NOT NULL")
    op.add_column("server", sa.Column("erased_at", sa.BigInteger()))
    op.create_index("server_of_erasure", "server", ["erased_at"], sqlite_where=erased, postgresql_where=erased)
    op.create_table(
        "erasure",
        sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("revision", sa.BigInteger(), primary_key=True),
        sa.Column("member", sa.BigInteger()),
        sa.Column("campaign", sa.BigInteger()),
        sa.Column("characters", sa.Text(), nullable=False),
    )


def _pages(server: int) -> Iterator[list[str]]:
    """The bodies of a server's entries in order, a few at a time, since some are very large."""
    after = -1
    while rows := op.get_bind().execute(_OLD_ENTRIES, {"server": server, "after": after}).all():
        yield [row.body for row in rows]
        after = rows[-1].revision


def _meet_changed_characters(server: int, journal: ServerJournal) -> None:
    for body in (body for page in _pages(server) for body in page):
        try:
            for character in characters_changed(json.loads(body)):
                journal.meet(character)
        except _UNREADABLE:
            continue


def _records(server: int, journal: ServerJournal) -> Iterator[dict[str, Any]]:
    """One that cannot be read is kept as it is. Lost replies matter for only a minute, and are not."""
    for kind, key, body in op.get_bind().execute(_OLD_RECORDS, {"server": server}).all():
        try:
            record = json.loads(body)
            rows = {name: as_json(row) for name, row in rows_of(kind, record).items()}
            if kind == "character":
                journal.meet(record)
        except _UNREADABLE:
            rows = {kind: body}
        if kind != "undelivered":
            for name, row in rows.items():
                yield {"server": server, "campaign": 0, "kind": name, "key": key, "body": row}


def _entries(bodies: list[str], journal: ServerJournal) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    for body in bodies:
        try:
            yield journal.convert(json.loads(body))
        except _UNREADABLE as error:
            log.warning("A journal entry cannot be read, and stays only in the backup: %r", error)


def _insert(table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(table.insert(), rows)
