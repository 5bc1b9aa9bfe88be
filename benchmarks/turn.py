"""A turn by its card (attack, then Next): 12 fighters, against 100 among 500 characters and 100,000 entries."""

import sqlite3
import statistics
from contextlib import closing
from functools import partial

from benchmarks.rig import running
from benchmarks.servers import fill
from bot.storage.database import file_of, read_url
from tests.support.seat import Seat

TURNS = 400
STATS = "body 9, armor 9, willpower 9, agility 3, reaction 2, close combat 2, weapon club 0P"
LORE = ", ".join(f"lore of {first}{second} 3 (logic)" for first in "bcdfghjk" for second in "aeiou")


async def begin(discord, fighters):
    """Half are players' characters and half are NPCs, each with a turn of their own and a long sheet."""
    gm = Seat(discord, "gm")
    await gm(f"/character create Knight stats:{STATS}, {LORE} copies:{fighters // 2} npc:false")
    await gm(f"/character create Brigand stats:{STATS}, {LORE} copies:{fighters // 2}")
    await gm("/initiative start")
    await gm("/initiative join character:Knight*, Brigand*")
    return [gm, await gm("/initiative show")]


async def take_a_turn(table, times):
    gm, card = table
    attack = await gm.choose(card, card.messages[-1]["components"][0]["components"][0]["options"][0]["label"])
    table[1] = await gm.press(attack, "Next")
    assert not attack.refused, attack.text
    times.append((attack.seconds + table[1].seconds) * 1000)


def journal_bytes(database, summary):
    """The median size of the summaries and bodies of the entries whose summary is like this."""
    query = "SELECT length(CAST(summary || body AS BLOB)) FROM entry WHERE summary LIKE ?"
    with closing(sqlite3.connect(file_of(read_url(database)))) as stored:
        return statistics.median(size for (size,) in stored.execute(query, [summary]))


async def main():
    databases = []

    async def prepare(database, **sizes):
        databases.append(database)
        await fill(database, servers=1, **sizes)

    async with (
        running(1, partial(prepare, bystanders=1, entries=0)) as (few, _),
        running(1, partial(prepare, bystanders=400, entries=100_000)) as (many, _),
    ):
        tables, small, large = [await begin(few, 12), await begin(many, 100)], [], []
        for turn in range(TURNS):
            await take_a_turn(tables[0], small)
            await take_a_turn(tables[1], large)
            if turn % 20 == 0:  # So that nobody goes down.
                for gm, _ in tables:
                    await gm("/heal all target:Knight*, Brigand*")
        twelve, hundred = statistics.median(small), statistics.median(large)
        print(f"  12 fighters {twelve:.2f} ms, 100 fighters {hundred:.2f} ms: {hundred / twelve:.2f} times")
        hit, next_ = (journal_bytes(databases[1], like) for like in ("% hits %", "%Round%turn%"))
        print(f"  journal bytes with 100 fighters: {hit:.0f} for a hit, {next_:.0f} for Next")
