"""Resident memory with 2,500 servers, over 100,000 commands."""

import subprocess

from benchmarks.rig import rate, running, seat_players

LINES = ["/roll perception boon", "/damage stun 3", "/wounds", "/heal stun 3", "/roll 2d6+3"]


def megabytes(bot):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(bot.process.pid)])) / 1024


async def main():
    async with running(2500) as (discord, bot):
        seats = await seat_players(discord, 4)
        print(f"  with 10,000 characters loaded: {megabytes(bot):.0f} MB")
        for done in range(1, 9):
            await rate(seats[done % 4 :: 4], LINES)
            if done % 2 == 0:
                print(f"  after {done * 12_500:7,} commands: {megabytes(bot):.0f} MB", flush=True)
        for _ in range(2):
            await rate(seats, LINES)
        print(f"  after 200,000 commands: {megabytes(bot):.0f} MB")
