"""Draws real replies as Discord would, with simcord: `.venv/bin/python scripts/previews.py [FOLDER [SCENE ...]]`.

With no folder, it renews the README's pictures. With one, it draws the scenes there, or all of them, at phone width.
The scenes are in previews.txt.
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
from simcord.backend.cdn import CDN_BASE

from bot.client.client import Tallybones
from bot.client.symbols import read_pictures
from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.storage.database import sqlite_url
from bot.storage.maintenance import prepare
from bot.terminal.command_lines import find_command, read_options
from bot.terminal.pipe import is_remark, split_speaker
from engine.dice.source import FairDice

SCENES = Path(__file__).with_suffix(".txt")
README_FOLDER = Path(__file__).parents[1] / "docs" / "previews"
IN_README = ("lazuur", "turn", "tracker")
PHONE_WIDTH = 390


class Stage:
    """A channel with a GM and two players."""

    def __init__(self, env):
        env.backend.bot_user.name = "Tallybones"
        guild = env.create_guild()
        managers = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.env, self.channel, self.messages = env, guild.create_text_channel("table"), []
        self.people = {
            "gm": guild.add_member(env.create_user("GM"), roles=[managers]),
            "ana": guild.add_member(env.create_user("Player")),
            "ben": guild.add_member(env.create_user("Other player")),
        }

    async def play(self, who, line):
        """A command, `[Button]` or `{Choice, Choice}`."""
        person = self.people[who]
        if line.startswith(("[", "{")):
            result = await self._use_newest(person, line.strip("[]{}").split(", "))
        else:
            command, text = find_command(line)
            result = await person.slash(self.channel, command.name, **read_options(command, text))
        self.messages.append(result.response)

    async def _use_newest(self, person, labels):
        for message in reversed(self.messages):
            for control in (control for row in message.components for control in row["components"]):
                values = {option["label"]: option["value"] for option in control.get("options", ())}
                if labels[0] in values:
                    return await person.select(
                        message, [values[label] for label in labels], custom_id=control["custom_id"]
                    )
                if control.get("label", "").startswith(labels[0]):
                    return await person.click(message, custom_id=control["custom_id"])
        raise LookupError(f"Nothing offers {labels[0]}.")

    async def photograph(self, who, file):
        """The newest message, as this person sees it."""
        pictures = read_pictures()
        emojis = self.env.backend.application_emojis.values()
        assets = {f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", pictures[emoji.name]) for emoji in emojis}
        viewers = [self.people[who]]
        async with self.env.preview(
            self.channel, viewers=viewers, width=PHONE_WIDTH, height=1200, assets=assets
        ) as page:
            await page.screenshot(file, target=self.messages[-1], allow_incomplete=True)


async def draw(host, folder, wanted):
    async with simcord.run(Tallybones(host, shard_count=1)) as env:
        stage = Stage(env)
        for step in SCENES.read_text(encoding="utf-8").splitlines():
            if not is_remark(step):
                who, text = split_speaker(step)
                line, _, scene = text.partition(" => ")
                await stage.play(who, line)
                if scene and (scene in wanted or not wanted):
                    await stage.photograph(who, folder / f"{scene}.png")


async def main(folder, wanted):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with TemporaryDirectory() as scratch:
        url = sqlite_url(Path(scratch, "previews.db"))
        await prepare(url, Path(scratch))
        host = Host(url, LIBRARY)
        host.dice = FairDice(random.Random(5).randbytes)
        try:
            await draw(host, folder, wanted)
        finally:
            await host.close()


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
    else:
        asyncio.run(main(README_FOLDER, IN_README))
