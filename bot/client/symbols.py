"""What Discord draws only when it is given an id: dice as application emojis, and commands as mentions."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import aiohttp
import discord
from discord import app_commands

from bot.catalogue import commands
from bot.replies.spans import Mark

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent / "dice"
"""The pictures of dice, which `scripts/dice_pictures.py` draws."""
_FIRST_WAIT, _LONGEST_WAIT = 1, 600
"""Seconds between tries."""


@lru_cache(maxsize=1024)
def picture_name(sides: int, face: int, mark: Mark, *, turned: bool = False) -> str:
    """The name of a face's picture and of its emoji, which a screen reader says.

    An emoji cannot be redrawn, so a new drawing needs a new name. `turned` is for the die that Boon or Bane changed.
    """
    name = f"d{sides}_{face}"
    if mark != "plain":
        name += f"_{mark}"
    if turned:
        name += "_turned"
    return name


def read_pictures() -> dict[str, bytes]:
    """By name. The d6 comes first, since most rolls need no other."""
    paths = sorted(FOLDER.glob("*.png"), key=lambda path: (not path.name.startswith("d6"), path.name))
    return {path.stem: path.read_bytes() for path in paths}


@dataclass(slots=True)
class Symbols:
    """The markup of each symbol that is known so far. What is not here is drawn as text."""

    dice: dict[str, str] = field(default_factory=dict)
    """By the picture's name."""
    commands: dict[str, str] = field(default_factory=dict)
    """As they are typed: `/damage stun`."""

    def learn_commands(self, registered: Iterable[app_commands.AppCommand]) -> None:
        ids = {command.name: command.id for command in registered}
        for name in commands():
            if command_id := ids.get(name.partition(" ")[0]):
                self.commands[f"/{name}"] = f"</{name}:{command_id}>"


async def gather(symbols: Symbols, tree: app_commands.CommandTree[discord.Client], *, registers: bool) -> None:
    """Runs until every symbol is known. One process `registers` them with Discord, and the others wait for it."""
    pictures = await asyncio.to_thread(read_pictures)
    wait, warned = _FIRST_WAIT, False
    while True:
        try:
            if not registers:
                symbols.learn_commands(await tree.fetch_commands())
            await _learn_dice(symbols, tree.client, pictures, upload=registers)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if not warned:
                log.warning("Dice are shown as text until Discord takes their pictures: %s", error)
            warned = True
        knows_commands = registers or len(symbols.commands) == len(commands())
        if knows_commands and len(symbols.dice) == len(pictures):
            return
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)


async def _learn_dice(symbols: Symbols, client: discord.Client, pictures: Mapping[str, bytes], *, upload: bool) -> None:
    """Emojis of earlier releases are left alone, because old messages still show them."""
    emojis = await client.fetch_application_emojis()
    symbols.dice |= {emoji.name: str(emoji) for emoji in emojis if emoji.name in pictures}
    for name, image in pictures.items():
        if upload and name not in symbols.dice:
            symbols.dice[name] = str(await client.create_application_emoji(name=name, image=image))
