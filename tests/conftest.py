import asyncio
import logging
import shutil

import pytest
from hypothesis import HealthCheck, settings

from bot.storage.database import sqlite_url
from bot.storage.maintenance import prepare
from tests.support.group import Group
from tests.support.postgres import new_database

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "empty.db"
    asyncio.run(prepare(sqlite_url(file), file.parent))
    return file


@pytest.fixture
def url(migrated_file, tmp_path):
    """A real SQLite file, migrated and empty."""
    return sqlite_url(shutil.copy(migrated_file, tmp_path / "bot.db"))


@pytest.fixture
async def postgres():
    """The plain URL of an empty PostgreSQL database."""
    async with new_database() as database:
        yield database


@pytest.fixture(params=["sqlite", "postgresql"])
async def database(request, tmp_path):
    """The plain URL of an empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'bot.db'}"
    else:
        async with new_database() as database:
            yield database


@pytest.fixture
def no_errors(caplog):
    """A bug reaches the player as a refusal, so only the log can tell the two apart."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])


@pytest.fixture
async def group(url, no_errors):
    group = Group(url)
    yield group
    await group.host.close()


@pytest.fixture
def gm(group):
    return group.person("gm")


@pytest.fixture
def ana(group):
    return group.person("ana")


@pytest.fixture
def ben(group):
    return group.person("ben")


@pytest.fixture
def cy(group):
    return group.person("cy")
