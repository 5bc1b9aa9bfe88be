"""Draws real replies as Discord would, with simcord's preview: `.venv/bin/python scripts/previews.py [FOLDER]`.

With no folder, it renews the README's pictures. With one, it draws every scene there, at desktop and phone width.
"""

import asyncio
import random
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from playwright.async_api import BrowserType

from bot.client.client import Tallybones
from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.storage.database import sqlite_url
from bot.storage.startup import prepare
from bot.terminal.lines import find_command, read_options
from engine.dice.source import FairDice

IN_README = ("lazuur", "tracker", "odds")
WIDTHS = {"desktop": 900, "phone": 390}
STATS = "body 4, willpower 3, intuition 3, reaction 3, armor 2, perception 3, athletics 5 (climb), luck 3"
SCENES = [
    (None, "ana", f"/character create Dhagarr stats:{STATS}"),
    (None, "gm", "/damage physical 2 target:Dhagarr"),
    ("tracker", "gm", "/damage stun 5 target:Dhagarr"),
    ("lazuur", "ana", "/roll perception boon need 2 # voices behind the door"),
    ("odds", "ana", "/odds perception need 2"),
    ("sheet", "ana", "/character show"),
    ("refusal", "ana", "/roll percepton"),
    ("help", "ana", "/help"),
    ("notation", "ana", "/roll 3x 4d6kh3"),
    (None, "gm", "/character create Wolf stats:body 3, reaction 3 copies:3"),
    (None, "gm", "/initiative start"),
    (None, "gm", "/initiative join character:Dhagarr, Wolf*"),
    (None, "gm", "/damage physical 4 target:Wolf 2"),
    ("fight", "gm", "/initiative next"),
    ("aurora", "ana", "/roll 4½d challenging"),
    (None, "ana", "/character create Ash stats:dex 2, str 2, athletics 1 system:avalore"),
    (None, "gm", "/character create Bryn stats:dex 1, armour light system:avalore"),
    ("avalore", "ana", "/roll stealth"),
    ("maneuver", "gm", "/maneuver topple Bryn character:Ash faces:8 7 2 6 5 3 4"),
]


async def draw(host, folder, wanted):
    async with simcord.run(Tallybones(host, shard_count=1)) as env:
        env.backend.bot_user.name = "Tallybones"
        guild = env.create_guild()
        channel = guild.create_text_channel("table")
        managers = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        people = {
            "gm": guild.add_member(env.create_user("GM"), roles=[managers]),
            "ana": guild.add_member(env.create_user("Player")),
        }
        for scene, who, line in SCENES:
            command, text = find_command(line)
            result = await people[who].slash(channel, command.name, **read_options(command, text))
            for name, width in wanted(scene) if scene else ():
                async with env.preview(channel, viewers=[people[who]], width=width, height=900) as preview:
                    await preview.screenshot(folder / f"{name}.png", target=result, allow_incomplete=True)


async def main(folder):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with TemporaryDirectory() as scratch:
        url = sqlite_url(Path(scratch, "previews.db"))
        await prepare(url, Path(scratch))
        host = Host(url, LIBRARY)
        host.dice = FairDice(random.Random(5).randbytes)
        try:
            if folder:
                await draw(host, folder, lambda scene: [(f"{scene}-{name}", width) for name, width in WIDTHS.items()])
            else:
                pictures = Path(__file__).parents[1] / "docs" / "previews"
                await draw(host, pictures, lambda scene: [(scene, WIDTHS["phone"])] * (scene in IN_README))
        finally:
            await host.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
