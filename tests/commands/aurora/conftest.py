import pytest


@pytest.fixture(autouse=True)
async def aurora(gm):
    await gm("/setup system aurora")


@pytest.fixture
async def vesna(ana, aurora):
    await ana("/character create Vesna stats:agility 2½d, pilot 3d")
