import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import migrations
from bot.storage.database import patient_connection, read_url
from bot.storage.errors import Unusable
from bot.storage.maintenance import prepare
from bot.storage.migrate import revision_of, revisions
from bot.storage.models import metadata

NEXT_REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{head}"

def upgrade():
    op.add_column("server", sa.Column("added", sa.Text()))
    {then}
"""


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    """The migrations as a later release will have them."""

    def add(then="pass"):
        copy = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "later")
        (copy / "versions" / "next.py").write_text(NEXT_REVISION.format(head=migrations.HEAD, then=then))
        monkeypatch.setattr("bot.storage.migrate.SCRIPTS", str(copy))
        monkeypatch.setattr(migrations, "HEAD", "next")

    return add


def test_the_head_is_the_newest_revision():
    assert revisions()[0] == migrations.HEAD


async def test_the_migrations_agree_with_the_models(url):
    async with patient_connection(url) as connection:
        assert (
            await connection.run_sync(lambda plain: compare_metadata(MigrationContext.configure(plain), metadata)) == []
        )


async def test_of_several_starting_together_none_fails(database, tmp_path):
    url = read_url(database)
    await asyncio.gather(*(prepare(url, tmp_path) for _ in range(3)))
    async with patient_connection(url) as connection:
        assert await connection.run_sync(revision_of) == migrations.HEAD


async def test_a_backup_is_taken_before_a_migration(url, ana, tmp_path, add_revision):
    await ana("/character create Dhagarr stats:body 4")
    head = migrations.HEAD
    add_revision()
    await prepare(url, tmp_path)
    with closing(sqlite3.connect(next(tmp_path.glob("*.backup.db")))) as backup:
        assert backup.execute("SELECT * FROM alembic_version").fetchall() == [(head,)]
        assert backup.execute("SELECT count(*) FROM record WHERE body LIKE '%Dhagarr%'").fetchone() == (1,)
    async with patient_connection(url) as connection:
        assert await connection.run_sync(revision_of) == "next"


async def test_a_migration_that_fails_leaves_the_database_as_it_was(url, tmp_path, add_revision):
    head = migrations.HEAD
    add_revision(then="op.execute('SELECT * FROM nowhere')")
    with pytest.raises(Unusable, match="nowhere"):
        await prepare(url, tmp_path)
    async with patient_connection(url) as connection:
        assert await connection.run_sync(revision_of) == head
        assert "added" not in (await connection.exec_driver_sql("SELECT * FROM server")).keys()  # noqa: SIM118
