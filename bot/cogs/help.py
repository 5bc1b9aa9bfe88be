"""Help, read from the command definitions."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.catalogue import Command, commands
from bot.commands.command import at_table
from bot.commands.option_types import Suggested
from bot.commands.suggestions import among
from bot.replies.blocks import Body, bullet, heading, hint, lines
from bot.replies.reply import Reply
from bot.replies.text import Typable, prose
from bot.table.call import Rank
from bot.table.game import System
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
            return Reply(lines(heading(systems[topic].title), _bullets(systems[topic].primer)), private=True)
        found = [command for name, command in commands().items() if topic in (name, name.partition(" ")[0])]
        return Reply(
            lines(heading(f"/{topic}"), *(_explain(it, options=len(found) == 1) for it in found)), private=True
        )


def _first_page(table: Table) -> Reply:
    game = table.game()
    if table.call.kind == "outside":
        more = "Here you have `/roll` and `/odds`. Characters and trackers need a server that has added Tallybones."
        return Reply(
            lines(
                heading(f"Tallybones · {game.title}"),
                prose(game.primer.partition("\n")[0]),
                prose("`/roll 2d6+3` adds dice up."),
                hint(more),
            ),
            private=True,
        )
    body = lines(
        heading(f"Tallybones · {game.title}"),
        _bullets(game.primer),
        _bullets("`/odds` gives a roll's chances, and `/undo` takes a change back."),
        hint("For more, give `/help` a topic: any command, any game, or `dice`."),
    )
    buttons = [] if table.characters.active(game) else [create_button(game)]
    return Reply(body, buttons, private=True)


def _bullets(text: str) -> Body:
    return lines(*(bullet(prose(line)) for line in text.splitlines()))


def _explain(command: Command, *, options: bool) -> Body:
    who = WHO[command.verb.rank]
    details = [bullet(Typable(name), f" {option.description}") for name, option in command.options.items() if options]
    return lines(Typable(command.usage), f"{command.description} ({who})" if who else command.description, *details)
