"""Every command, button and suggestion through the real process: 5 characters, against 500 among 10,000 servers.

The large server has 100,000 journal entries. Times are round trips, so the bot's own share is less.
"""

import json
import statistics
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks.rig import running
from benchmarks.servers import fill
from bot.catalogue import commands
from bot.commands.option_types import Suggested
from bot.terminal.lines import find_command
from tests.support.seat import Seat

ROUNDS = 25
EVENING = [
    line.split("> ", 1)
    for line in Path(__file__).with_name("evening.txt").read_text("utf-8").splitlines()
    if "> " in line
]


HERO = {"game": "lazuur", "stats": "Body 4", "tracker": {}}
FILES = {
    "character.json": {"format": "tallybones-character", "character": HERO | {"name": "Imported"}},
    "server.json": {"format": "tallybones-server", "characters": [HERO | {"name": "Wolf", "npc": True}]},
}


async def act(seat, line, seen):
    """What kind of step it was, and the exchange."""
    if line.startswith("["):
        label = line.strip("[]")
        offering = (it for it in reversed(seen) if it.messages and f"'{label}'" in str(it.messages[-1]["components"]))
        return line, await seat.press(next(offering), label)
    if line.startswith("submit"):
        return f"form: {seen[-1].data['title']}", await seat.submit(seen[-1], *filter(None, line[7:].split(" | ")))
    command, text = find_command(line)
    if file := FILES.get(text.strip()):
        return f"/{command.name}", await seat.upload(line, json.dumps(file | {"version": 1}).encode())
    return f"/{command.name}", await seat(line)


async def play_an_evening(discord, times):
    seen = []
    for who, line in EVENING:
        kind, exchange = await act(Seat(discord, who), line, seen)
        assert not exchange.deferred, line
        assert exchange.data or not exchange.refused, f"{line}: {exchange.text}"
        seen.append(exchange)
        times[kind].append(exchange.seconds * 1000)
        if line == "/initiative show":
            await suggest_everything(Seat(discord, "ana"), times)
            await suggest_everything(Seat(discord, "gm"), times)


async def suggest_everything(seat, times):
    for command in commands().values():
        for name in (name for name, option in command.options.items() if isinstance(option, Suggested)):
            exchange = await seat.suggest(f"/{command.name} {name}:as")
            times[f"suggest /{command.name} {name}"].append(exchange.seconds * 1000)


async def main():
    small, large = defaultdict(list), defaultdict(list)
    async with (
        running(1, partial(fill, servers=1, bystanders=1, entries=0)) as (few, _),
        running(10_000, partial(fill, servers=10_000, bystanders=496, entries=100_000)) as (many, _),
    ):
        gm = Seat(many, "gm")
        print(f"  the large server's first command, which loads it: {(await gm('/help')).seconds * 1000:.0f} ms")
        for _ in range(ROUNDS):
            await play_an_evening(few, small)
            await play_an_evening(many, large)
        for line in ("/data forget-me", "/data erase-server"):
            print(f"  confirming {line} there: {(await gm.press(await gm(line), 'Confirm')).seconds * 1000:.0f} ms")
    assert not (missed := {f"/{name}" for name in commands()} - small.keys()), missed
    report(*({kind: statistics.median(times) for kind, times in it.items()} for it in (small, large)))


def report(small, large):
    middle = [statistics.median(times.values()) for times in (small, large)]
    print(f"  {len(small)} kinds of step; the median takes {middle[0]:.2f} ms small and {middle[1]:.2f} ms large")
    slowest = max(large, key=large.get)
    print(f"  the slowest on the large server is {slowest}, at {large[slowest]:.1f} ms; the widest gaps:")
    for kind in sorted(small, key=lambda kind: small[kind] / large[kind])[:10]:
        print(f"    {kind:36} {small[kind]:5.2f} ms, {large[kind]:5.2f} ms, {large[kind] / small[kind]:4.1f} times")
