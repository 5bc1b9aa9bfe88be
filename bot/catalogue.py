"""Every command and button, found once for Discord, the terminal, the help and the reference."""

import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from discord import app_commands
from discord.ext.commands import Cog

from bot.commands.corrections import answer_press
from bot.commands.handlers import Method, Verb
from bot.commands.option_types import Option
from bot.games.registry import GAMES
from bot.replies.reply import LAPSED, EventualReply, tag_of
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
    cog: object
    """What the command is a method of."""

    @property
    def usage(self) -> str:
        required = [f"<{name}>" for name in self.required]
        optional = [f"[{name}]" for name in self.options if name not in self.required]
        return " ".join([f"/{self.name}", *required, *optional])


def new_cogs() -> list[Cog]:
    """Those in `bot/cogs/`, and those in the `cogs/` folder of each game in the registry that has one."""
    cogs = []
    homes = [type(game).__module__.rpartition(".")[0] for game in GAMES]
    for package in ("bot.cogs", *(f"{home}.cogs" for home in homes)):
        if find_spec(package):
            for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
                cogs += _cogs_in(module.name)
    return cogs


def _cogs_in(module: str) -> list[Cog]:
    classes = [member for member in vars(import_module(module)).values() if isinstance(member, type)]
    return [cog() for cog in classes if issubclass(cog, Cog) and cog.__module__ == module]


_cogs = cache(new_cogs)


@cache
def commands() -> Mapping[str, Command]:
    """Every command, by its full name, such as `damage stun`."""
    return commands_of(_cogs())


def commands_of(cogs: Iterable[Cog]) -> dict[str, Command]:
    found: dict[str, Command] = {}
    for cog in cogs:
        for command in cog.walk_app_commands():
            if isinstance(command, app_commands.Command):
                name = command.qualified_name
                if any(_clash(name, other) for other in found):
                    raise TypeError(f"Two commands claim the name /{name}.")
                verb = command.callback.verb  # type: ignore[union-attr]
                options = {option.display_name: verb.options[option.name] for option in command.parameters}
                required = [option.display_name for option in command.parameters if option.required]
                found[name] = Command(name, command.description, options, required, verb, command.binding)
    in_order = sorted(found, key=lambda name: name.partition(" ")[0])
    return {name: found[name] for name in in_order}


def _clash(name: str, other: str) -> bool:
    """A group's name cannot also be a command's, as `damage` would be beside `damage stun`."""
    return name == other or name.startswith(f"{other} ") or other.startswith(f"{name} ")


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


def check_catalogue() -> None:
    """For a front end's start, which two commands of one name, or two handlers of one action, must stop."""
    commands()
    actions()


def run_press(press: Press, table: Table) -> EventualReply:
    return answer_press(handler_of(press), table, press)


def handler_of(press: Press) -> Method:
    handler = actions().get(tag_of(press.id))
    if handler is None:
        raise Refusal(LAPSED)
    return handler
