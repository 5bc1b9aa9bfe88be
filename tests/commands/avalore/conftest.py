import pytest


@pytest.fixture(autouse=True)
async def _cast(gm, ana, ben, cy):
    await gm("/setup system avalore")
    await ana("/character create Ash stats:dex 2, stealth 1, str 2, athletics 1")
    await ben("/character create Bryn stats:int 1, perception 1, dex 1, finesse 1, shield small")
    await cy("/character create Cael stats:hp 9, armour light, weapon whip")


@pytest.fixture
async def fight(gm):
    """Ash, Bryn, then Cael."""
    await gm("/initiative start")
    await gm("/initiative join character:Ash, Bryn, Cael faces:6 6 7 6 2 3")
