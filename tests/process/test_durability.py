"""Nothing acknowledged is lost, and nothing is applied twice."""

import asyncio
import random
import re
import signal
import sqlite3
from contextlib import closing, suppress

from tests.support.process import Bots, until
from tests.support.seat import Seat


def hit_points(exchange):
    return int(re.search(r"HP (\d+)/", exchange.text)[1])


async def test_500_simultaneous_commands_each_count_once(discord, gm, database, tmp_path):
    async with Bots(discord, tmp_path, database) as bots:
        await bots.start()
        players = [Seat(discord, f"p{number}") for number in range(4)]
        for number, player in enumerate(players):
            await player(f"/character create Hero {number} stats:hp 500 system:avalore")
        answers = await asyncio.gather(*(player("/damage hp 1") for _ in range(125) for player in players))
        for number, player in enumerate(players):
            assert sorted(map(hit_points, answers[number::4])) == list(range(375, 500))
            assert hit_points(await player("/wounds")) == 375


async def test_twenty_kills_under_load_lose_nothing(bots, discord, tmp_path):
    moments, seats = random.Random(7), [Seat(discord, "ana", server) for server in discord.servers]
    acknowledged = dict.fromkeys(seats, 999)

    async def hammer(seat):
        with suppress(ConnectionError):
            while acknowledged[seat] > 1:
                acknowledged[seat] = hit_points(await seat("/damage hp 1"))

    bot = await bots.start()
    for seat in seats:
        await seat("/character create Hero stats:hp 999 system:avalore")
    for _ in range(20):
        load = [asyncio.create_task(hammer(seat)) for seat in seats]
        await asyncio.sleep(moments.uniform(0.02, 0.12))
        await bot.stop(signal.SIGKILL)
        for task in load:
            task.cancel()
        with closing(sqlite3.connect(tmp_path / "bot.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not database.execute("PRAGMA foreign_key_check").fetchall()
            entries = dict(database.execute("SELECT server, count(summary) FROM entry GROUP BY server"))
        bot = await bots.start()
        for seat in seats:
            stored = hit_points(await seat("/wounds"))
            assert acknowledged[seat] - stored in (0, 1), "at most the one in flight may have landed unanswered"
            assert entries[seat.server] == 1 + 999 - stored
            acknowledged[seat] = stored
    assert max(acknowledged.values()) < 999


async def test_a_redelivered_interaction_is_applied_once(bots, discord, ana):
    bot = await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    damage = await ana("/damage stun 3")
    again = await discord.send(damage.payload)
    assert "Stun 3/12" in (await ana("/wounds")).text
    assert not again.attempts

    await bot.stop(signal.SIGKILL)
    await bots.start()
    assert "already done" in (await (await discord.send(damage.payload)).wait()).text
    assert "Stun 3/12" in (await ana("/wounds")).text


async def test_two_people_pressing_one_button_act_once(bots, gm, ana):
    await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    await ana("/damage stun 1")
    damage = await ana("/damage stun 3")
    presses = await asyncio.gather(ana.press(damage, "Undo"), gm.press(damage, "Undo"))
    assert sorted(press.refused for press in presses) == [False, True]
    assert "Stun 1/12" in (await ana("/wounds")).text


async def test_a_lost_reply_is_shown_when_retyped_even_after_a_restart(bots, discord, ana):
    bot = await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    discord.failures = [400]
    await ana.send("/damage stun 3")
    await until(lambda: "not accepted" in bot.log)
    await bot.stop()
    await bots.start()
    retyped = await ana("/damage stun 3")
    assert "Stun 3/12" in retyped.text
    assert "Already done" in retyped.text
    assert "Stun 6/12" in (await ana("/damage stun 3")).text


async def test_a_reply_counts_as_lost_while_discord_py_is_still_retrying(bots, discord, ana):
    await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    discord.failures = [500, 500]
    lost = await ana.send("/damage stun 3")
    await asyncio.sleep(3.2)
    assert lost.attempts == 2
    assert "Stun 3/12" in (await ana("/damage stun 3")).text
    assert "Stun 3/12" in (await ana("/wounds")).text


async def test_a_kill_between_commit_and_reply_doubles_nothing(bots, discord, ana, tmp_path):
    bot = await bots.start()
    await ana("/character create Dhagarr stats:body 4, willpower 3")
    discord.failures = [500]
    lost = await ana.send("/damage stun 3")
    await until(lambda: lost.attempts)
    await bot.stop(signal.SIGKILL)
    bot = await bots.start()
    retyped = await ana("/damage stun 3 target:dhagarr")
    assert "Already done" in retyped.text
    assert "Stun 3/12" in retyped.text
    assert "Stun 6/12" in (await ana("/damage stun 3")).text

    with closing(sqlite3.connect(tmp_path / "bot.db")) as database:
        await until(lambda: not database.execute("SELECT id FROM entry WHERE unanswered IS NOT NULL").fetchall())
    await bot.stop(signal.SIGKILL)
    await bots.start()
    assert "Stun 9/12" in (await ana("/damage stun 3")).text
