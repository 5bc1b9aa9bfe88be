"""Every command and button, found once for Discord, the terminal, the help and the reference."""

import pkgutil
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from discord import app_commands
from discord.ext.commands import Cog

import bot.cogs
from bot.cogs.command import Method, Verb
from bot.cogs.option import Option
from bot.cogs.press import GONE, Press
from bot.table.reply import Reply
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
    modules = map(import_module, (it.name for it in pkgutil.walk_packages(bot.cogs.__path__, "bot.cogs.")))
    return [
        member()
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, Cog) and member.__module__ == module.__name__
    ]


@cache
def commands() -> Mapping[str, Command]:
    """By full name, such as `damage stun`."""
    found = {}
    for cog in _cogs():
        for command in cog.walk_app_commands():
            if isinstance(command, app_commands.Command):
                verb, name = command.callback.verb, command.qualified_name  # type: ignore[union-attr]
                options = {it.display_name: verb.options[it.name] for it in command.parameters}
                required = [it.display_name for it in command.parameters if it.required]
                found[name] = Command(name, command.description, options, required, verb, cog)
    return dict(sorted(found.items(), key=lambda item: item[0].partition(" ")[0]))


def run_press(press: Press, table: Table) -> Reply | Awaitable[Reply]:
    if press.action not in _actions():
        raise Refusal(GONE)
    return _actions()[press.action](table, press)


@cache
def _cogs() -> list[Cog]:
    return new_cogs()


@cache
def _actions() -> Mapping[str, Method]:
    marked = ((cog, name, it) for cog in _cogs() for name, it in vars(type(cog)).items() if hasattr(it, "action"))
    return {method.action: getattr(cog, name) for cog, name, method in marked}
