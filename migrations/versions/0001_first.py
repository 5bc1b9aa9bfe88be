"""Servers, their records and their journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "server",
        sa.Column("id", _ID, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("expires", sa.BigInteger()),
    )
    op.create_table(
        "record",
        sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_table(
        "entry",
        sa.Column("id", _ID, primary_key=True, autoincrement=False),
        sa.Column("server", _ID, sa.ForeignKey("server.id", ondelete="CASCADE"), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("member", sa.BigInteger(), nullable=False),
        sa.Column("visibility", sa.Text()),
        sa.Column("undoable_by", sa.BigInteger()),
        sa.Column("body", sa.Text(), nullable=False),
        sa.UniqueConstraint("server", "revision", name="entry_in_order"),
    )
    undoable = sa.text("undoable_by IS NOT NULL")
    op.create_index(
        "entry_to_undo",
        "entry",
        ["server", "undoable_by", "revision"],
        sqlite_where=undoable,
        postgresql_where=undoable,
    )
    op.create_index("entry_by_age", "entry", ["at"])
    op.create_table(
        "subject",
        sa.Column("entry", _ID, sa.ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("character", sa.Text(), primary_key=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("subject_in_order", "subject", ["character", "revision"])
