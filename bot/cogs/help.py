"""Help, read from the command definitions."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.catalogue import Command, commands
from bot.cogs.command import at_table
from bot.cogs.option import Suggested
from bot.cogs.suggestions import among
from bot.table.call import Rank
from bot.table.game import System
from bot.table.markdown import escape, lines, small
from bot.table.reply import Reply
from bot.table.roster import create_button
from bot.table.table import Table
from engine.text import find_one

WHO = {Rank.PLAYER: "", Rank.GM: "GM", Rank.MANAGER: "Manage Server"}


def _systems(table: Table) -> dict[str, System]:
    return {system.key: system for system in (*table.library.games.values(), table.library.notation)}


def _subjects() -> list[str]:
    return list(dict.fromkeys(name.partition(" ")[0] for name in commands()))


def _topics(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    return among(typed.removeprefix("/"), [*_systems(table), *_subjects(), *commands()])


class Help(Cog):
    @app_commands.command()
    @at_table(anywhere=True)
    def help(
        self, table: Table, topic: Annotated[str | None, Suggested("A command or a game", _topics)] = None
    ) -> Reply:
        """How to roll, and what every command does"""
        if not topic:
            return _first_page(table)
        systems, typed = _systems(table), topic.strip().removeprefix("/")
        broad = [*systems, *_subjects()]
        topic = find_one(typed, broad if among(typed, broad) else [*broad, *commands()], "topic", "See `/help`.")
        if topic in systems:
            return Reply(lines(f"### {systems[topic].title}", _bullets(systems[topic].primer)), private=True)
        found = [command for name, command in commands().items() if topic in (name, name.partition(" ")[0])]
        return Reply(lines(f"### /{topic}", *(_explain(it, options=len(found) == 1) for it in found)), private=True)


def _first_page(table: Table) -> Reply:
    game = table.game()
    if table.call.kind == "outside":
        more = "Here you have `/roll` and `/odds`. Characters and trackers need a server that has added Tallybones."
        return Reply(
            lines(
                f"### Tallybones · {game.title}",
                game.primer.partition("\n")[0],
                "`/roll 2d6+3` adds dice up.",
                small(more),
            ),
            private=True,
        )
    text = lines(
        f"### Tallybones · {game.title}",
        _bullets(game.primer),
        "- `/odds` gives a roll's chances, and `/undo` takes a change back.",
        small("For more, give `/help` a topic: any command, any game, or `dice`."),
    )
    buttons = [] if table.characters.active(game) else [create_button(game)]
    return Reply(text, buttons, private=True)


def _bullets(text: str) -> str:
    return lines(*(f"- {line}" for line in text.splitlines()))


def _explain(command: Command, *, options: bool) -> str:
    who = WHO[command.verb.rank]
    details = (f"- `{name}` {escape(option.description)}" for name, option in command.options.items() if options)
    return lines(f"`{command.usage}`", command.description + f" ({who})" * bool(who), *details)
