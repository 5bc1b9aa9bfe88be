import pytest

from tests.support.process import Bots
from tests.support.seat import Seat
from tests.support.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn(servers=6) as discord:
        yield discord


@pytest.fixture
async def bots(discord, tmp_path, url):
    """On a SQLite file that is already migrated, which saves each start a little."""
    async with Bots(discord, tmp_path) as bots:
        yield bots


@pytest.fixture
def gm(discord):
    return Seat(discord, "gm")


@pytest.fixture
def ana(discord):
    return Seat(discord, "ana")
