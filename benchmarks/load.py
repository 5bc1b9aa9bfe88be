"""Commands a second through the real process: 100 servers, 400 players, 50 commands in flight."""

import statistics

from benchmarks.rig import rate, running, seat_players

WORK = {"/roll": ["/roll 5d boon"], "/damage": ["/damage stun 3", "/heal stun 3"], "/wounds": ["/wounds"]}


async def main():
    async with running(100) as (ours, _), running(100, module="benchmarks.textbook") as (theirs, _):
        sides = [await seat_players(discord, 4) for discord in (ours, theirs)]
        for name, lines in WORK.items():
            rounds = [[await rate(seats, lines) for seats in sides] for _ in range(5)]
            mine, textbook = map(statistics.median, zip(*rounds, strict=True))
            print(f"  {name:8} {mine:6.0f}/s   textbook {textbook:5.0f}/s   {mine / textbook:.1f} times")
