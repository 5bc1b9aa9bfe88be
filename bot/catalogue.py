"""Every command and button, found once for Discord, the terminal, the help and the reference."""

import pkgutil
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.command import Method, Verb
from bot.commands.option_types import Option
from bot.games.registry import GAMES
from bot.replies.actions import tag_of
from bot.replies.reply import Reply
from bot.table.call import Press
from bot.table.table import Table
from engine.refusal import Refusal


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: Mapping[str, Option]
    """By the name that people type."""
    required: Sequence[str]
    verb: Verb
    cog: Cog

    @property
    def usage(self) -> str:
        return " ".join([f"/{self.name}", *(f"<{it}>" if it in self.required else f"[{it}]" for it in self.options)])


def new_cogs() -> list[Cog]:
    """Those in `bot/cogs/`, and those in the `cogs/` folder of each game in the registry."""
    cogs = []
    for name in ("bot.cogs", *(f"bot.games.{game.key}.cogs" for game in GAMES)):
        for found in pkgutil.iter_modules(import_module(name).__path__, f"{name}."):
            members = vars(import_module(found.name)).values()
            cogs += [
                it() for it in members if isinstance(it, type) and issubclass(it, Cog) and it.__module__ == found.name
            ]
    return cogs


@cache
def commands() -> Mapping[str, Command]:
    """Every command, by its full name, such as `damage stun`."""
    found = {}
    for cog in _cogs():
        for command in cog.walk_app_commands():
            if isinstance(command, app_commands.Command):
                verb, name = command.callback.verb, command.qualified_name  # type: ignore[union-attr]
                options = {it.display_name: verb.options[it.name] for it in command.parameters}
                required = [it.display_name for it in command.parameters if it.required]
                found[name] = Command(name, command.description, options, required, verb, cog)
    return dict(sorted(found.items(), key=lambda item: item[0].partition(" ")[0]))


@cache
def actions() -> Mapping[str, Method]:
    """The handlers of buttons, menus and forms, by their action's tag."""
    return actions_of(_cogs())


def actions_of(cogs: Iterable[Cog]) -> dict[str, Method]:
    found = {}
    for cog in cogs:
        for name, member in vars(type(cog)).items():
            tag = getattr(member, "action", None)
            if tag in found:
                raise TypeError(f"Two handlers claim the action {tag!r}.")
            if tag:
                found[tag] = getattr(cog, name)
    return found


def run_press(press: Press, table: Table) -> Reply | Awaitable[Reply]:
    handler = actions().get(tag_of(press.id))
    if handler is None:
        raise Refusal("That button has lapsed. Type the command again.")
    return handler(table, press)


@cache
def _cogs() -> list[Cog]:
    return new_cogs()
