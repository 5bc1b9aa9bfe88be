"""Past one machine."""

import asyncio

from tests.support.process import Bots, until
from tests.support.seat import Seat
from tests.support.standin import StandIn


async def play_on_every_server(discord):
    async def play(seat):
        await seat("/character create Dhagarr stats:body 4, willpower 3")
        await asyncio.gather(*(seat("/damage stun 1") for _ in range(5)))
        return (await seat("/wounds")).text

    wounds = await asyncio.gather(*(play(Seat(discord, "ana", server)) for server in discord.servers))
    assert all("Stun 5/12" in text for text in wounds)


async def test_two_processes_start_together_on_one_postgres_and_one_migrates(postgres, tmp_path):
    async with StandIn(servers=6, shards=2) as discord, Bots(discord, tmp_path, postgres) as bots:
        both = [await bots.spawn(SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"]
        await until(lambda: len(discord.identifies) == 2)
        await play_on_every_server(discord)
        assert [await bot.stop() for bot in both] == [0, 0]
        assert sum("Migrated" in bot.log for bot in both) == 1
        assert discord.syncs == 1


async def test_one_process_runs_as_many_shards_as_discord_asks_for(tmp_path):
    async with StandIn(servers=4, shards=2) as discord, Bots(discord, tmp_path) as bots:
        await bots.spawn()
        await until(lambda: len(discord.identifies) == 2)
        assert [identity["shard"] for identity in discord.identifies] == [[0, 2], [1, 2]]
        await play_on_every_server(discord)
