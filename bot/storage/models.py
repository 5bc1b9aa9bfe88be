"""The tables. Records and entries are JSON, so a new game or command needs no new table. Times are Unix seconds."""

import sqlalchemy as sa

metadata = sa.MetaData()

# Only a key spelled INTEGER is SQLite's own row id, which saves it an index.
_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_UNDOABLE = sa.text("undoable_by IS NOT NULL")

servers = sa.Table(
    "server",
    metadata,
    sa.Column("id", _ID, primary_key=True, autoincrement=False),
    sa.Column("kind", sa.Text(), nullable=False),
    sa.Column("revision", sa.BigInteger(), nullable=False),
    sa.Column("expires", sa.BigInteger()),
)

records = sa.Table(
    "record",
    metadata,
    sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("kind", sa.Text(), primary_key=True),
    sa.Column("key", sa.Text(), primary_key=True),
    sa.Column("body", sa.Text(), nullable=False),
)

entries = sa.Table(
    "entry",
    metadata,
    sa.Column("id", _ID, primary_key=True, autoincrement=False),
    sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), nullable=False),
    sa.Column("revision", sa.BigInteger(), nullable=False),
    sa.Column("at", sa.BigInteger(), nullable=False),
    sa.Column("member", sa.BigInteger(), nullable=False),
    # Null keeps an entry out of the history.
    sa.Column("visibility", sa.Text()),
    # The member, for as long as the entry holds a change that can be taken back.
    sa.Column("undoable_by", sa.BigInteger()),
    sa.Column("body", sa.Text(), nullable=False),
    sa.UniqueConstraint("server", "revision", name="entry_in_order"),
    sa.Index("entry_to_undo", "server", "undoable_by", "revision", sqlite_where=_UNDOABLE, postgresql_where=_UNDOABLE),
    sa.Index("entry_by_age", "at"),
)

subjects = sa.Table(
    "subject",
    metadata,
    sa.Column("entry", _ID, sa.ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("character", sa.Text(), primary_key=True),
    sa.Column("revision", sa.BigInteger(), nullable=False),
    sa.Index("subject_in_order", "character", "revision"),
    sqlite_with_rowid=False,
)
