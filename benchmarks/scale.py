"""Every command, button and suggestion through the real process: 5 characters, against 500 among 10,000 servers.

The large server has 100,000 journal entries. Times are round trips, so the bot's own share is less.
"""

import asyncio
import sqlite3
import statistics
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.rig import CREATE, running
from bot.cogs.catalogue import commands
from bot.cogs.option import Suggested
from bot.games.registry import LIBRARY
from bot.storage.database import file_of, read_url
from bot.storage.startup import prepare
from bot.table.host import Host
from bot.terminal.lines import find_command
from bot.terminal.session import Session
from tests.support.seat import Seat
from tests.support.standin import server_id

ROUNDS = 25
EVENING = [
    line.split("> ", 1)
    for line in Path(__file__).with_name("evening.txt").read_text("utf-8").splitlines()
    if "> " in line
]


async def fill(database, *, servers, bystanders, entries):
    url = read_url(database)
    await prepare(url, file_of(url).parent)
    host = Host(url, LIBRARY)
    await asyncio.gather(
        *(Session(host, server_id(number), "guild").type(CREATE.format(0)) for number in range(servers))
    )
    session = Session(host, server_id(0), "guild")
    for number in range(1, bystanders):
        await session.type(f"/as p{number}")
        await session.type(CREATE.format(number) + " npc:false")
    await session.type("/damage stun 1")
    await host.close()
    with closing(sqlite3.connect(file_of(url))) as stored, stored:
        (last,) = stored.execute("SELECT revision FROM server WHERE id = ?", [server_id(0)]).fetchone()
        copy = """INSERT INTO entry SELECT :n, server, :n, at, member, visibility, undoable_by, json_set(body, '$.revision', :n)
                  FROM entry WHERE server = :server AND revision = :last"""
        stored.executemany(copy, ({"n": n, "server": server_id(0), "last": last} for n in range(last + 1, entries)))
        stored.execute(
            "INSERT INTO subject SELECT id, json_extract(body, '$.subjects[0]'), revision FROM entry WHERE id < 1e6"
        )
        stored.execute("UPDATE server SET revision = max(revision, ?) WHERE id = ?", [entries, server_id(0)])


async def play_an_evening(discord, times):
    seen, files = [], {}
    for who, line in EVENING:
        seat = Seat(discord, who)
        if line.startswith("["):
            label = line.strip("[]")
            exchange = await seat.press(
                next(it for it in reversed(seen) if it.messages and label in str(it.messages[-1]["components"])), label
            )
        elif line.startswith("submit"):
            exchange = await seat.submit(seen[-1], *line.split(" ", 1)[1:])
        elif " import " in line:
            command, _, name = line.rpartition(" ")
            exchange = await seat.upload(command, files.setdefault(name, Path(__file__).with_name(name).read_bytes()))
        else:
            exchange = await seat(line)
        assert not exchange.deferred, line
        assert exchange.data or not exchange.refused, f"{line}: {exchange.text}"
        seen.append(exchange)
        times[
            f"/{find_command(line)[0].name}"
            if line.startswith("/")
            else line.partition(" ")[0]
            if line.startswith("submit")
            else line
        ].append(exchange.seconds)
        if line == "/initiative next":
            await suggest_everything(seat, times)


async def suggest_everything(seat, times):
    for command in commands().values():
        for name in (name for name, option in command.options.items() if isinstance(option, Suggested)):
            times[f"suggest /{command.name} {name}"].append((await seat.suggest(f"/{command.name} {name}:as")).seconds)


async def main():
    small, large = defaultdict(list), defaultdict(list)
    async with (
        running(1, lambda url: fill(url, servers=1, bystanders=1, entries=0)) as (few, _),
        running(10_000, lambda url: fill(url, servers=10_000, bystanders=496, entries=100_000)) as (many, _),
    ):
        first = await Seat(many, "gm")("/wounds")
        for _ in range(ROUNDS):
            await play_an_evening(few, small)
            await play_an_evening(many, large)
        erasures = [
            await Seat(many, "gm").press(await Seat(many, "gm")(it), "Confirm")
            for it in ("/data forget-me", "/data erase-server")
        ]
    assert not (missed := {f"/{name}" for name in commands()} - small.keys()), missed
    rows = sorted(
        ((name, statistics.median(small[name]), statistics.median(large[name])) for name in small),
        key=lambda row: row[1] / row[2],
    )
    print(f"  {len(rows)} kinds; the large server's first command, which loads it: {first.seconds * 1000:.0f} ms")
    print(
        f"  median of all: small {statistics.median(row[1] for row in rows) * 1000:.2f} ms, large {statistics.median(row[2] for row in rows) * 1000:.2f} ms"
    )
    print(
        f"  slowest on the large server: {max(rows, key=lambda row: row[2])[0]}, {max(row[2] for row in rows) * 1000:.1f} ms"
    )
    for name, few_seconds, many_seconds in rows[:10]:
        print(
            f"  {name:36} {few_seconds * 1000:5.2f} ms, {many_seconds * 1000:5.2f} ms, {many_seconds / few_seconds:4.1f} times"
        )
    print(
        "  erasing on the large server: a member {:.0f} ms, the server {:.0f} ms".format(
            *(it.seconds * 1000 for it in erasures)
        )
    )
