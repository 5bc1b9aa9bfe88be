"""Dice pictures and command mentions, on the real process."""

import asyncio

from bot.client.symbols import read_pictures
from tests.support.process import until
from tests.support.seat import Seat

NAMES = set(read_pictures())


async def until_said(seat, line, markup):
    async with asyncio.timeout(60):
        while markup not in (await seat(line)).text:  # noqa: ASYNC110
            await asyncio.sleep(0.2)


async def test_only_missing_pictures_are_uploaded_and_old_ones_stay(bots, discord, ana):
    there = sorted(NAMES)[:5]
    discord.emojis = {name: {"id": str(100 + place), "name": name} for place, name in enumerate([*there, "d6_old"])}
    bot = await bots.start()
    await until(lambda: discord.emojis.keys() == {*NAMES, "d6_old"})
    assert await bot.stop() == 0
    await bots.start()
    await until_said(ana, "/roll 2d faces:5 1", "<:d6_5_hit:")
    assert discord.emoji_uploads == len(NAMES) - len(there)


async def test_dice_are_text_while_discord_refuses_their_pictures(bots, discord, ana):
    discord.takes_emojis = False
    bot = await bots.start()
    await until(lambda: discord.emoji_uploads >= 2)
    assert "**`5`** `1`" in (await ana("/roll 2d faces:5 1")).text
    assert "</character create:2>" in (await ana("/roll perception")).text
    discord.takes_emojis = True
    await until_said(ana, "/roll 2d faces:5 1", "<:d6_5_hit:")
    assert bot.log.count("Dice are shown as text") == 1
    assert "Traceback" not in bot.log


async def test_a_process_that_registers_nothing_comes_to_use_what_the_other_did(bots, discord):
    discord.shards = 2
    await bots.start(SHARD_COUNT="2", SHARD_IDS="1", DATABASE_URL="sqlite:///second.db")
    ana = Seat(discord, "ana", discord.servers[1])
    assert "`/roll 5d`" in (await ana("/help")).text
    assert (discord.syncs, discord.emoji_uploads) == (0, 0)
    await bots.start(SHARD_COUNT="2", SHARD_IDS="0")
    await until_said(ana, "/help", "</roll:2> `5d`")
    await until_said(ana, "/roll 2d faces:5 1", "<:d6_5_hit:")
    await until(lambda: discord.emojis.keys() == NAMES)
    assert (discord.syncs, discord.emoji_uploads) == (1, len(NAMES))
