import pytest

from bot.storage.database import read_url
from bot.storage.maintenance import prepare


@pytest.fixture
async def url(database, tmp_path):
    """Here, every test that has a group runs on both databases."""
    await prepare(read_url(database), tmp_path)
    return read_url(database)
