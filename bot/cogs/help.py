"""Help, read from the command definitions."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.catalogue import Command, commands
from bot.commands.handlers import on_press, slash_command
from bot.commands.option_types import Options, Suggested, among
from bot.fights.combat import require_abilities
from bot.replies.reply import GONE, Action, Body, Choice, Menu, Reply, bullet, heading, hint, lines, small
from bot.replies.spans import Typable, dotted, prose
from bot.table.call import Press, Rank
from bot.table.characters.roster import create_button
from bot.table.game import System
from bot.table.table import Table
from engine.refusal import Refusal, listing
from engine.text import find_one

WHO = {Rank.PLAYER: "", Rank.GM: "GM", Rank.MANAGER: "Manage Server"}

_MENU_LENGTH = 20
_GUIDES = {"players": "For players", "fights": "A first fight", "abilities": "Abilities", "commands": "All commands"}
_RANDOMNESS = "Dice use the operating system's randomness, with biased bytes discarded."
_PLAYING = (
    "`/character create` opens a form for your sheet, and `/ability add` one for a spell or a feat.\n"
    "Press Join when a fight starts. On your turn's card, choose a target, or Do something else. Then press Next.\n"
    "A reaction is a button under the blow that sets it off.\n"
    "`/wounds` shows your tracker and whatever waits for you, and `/recap` the last stretch of play."
)
_PLAYERS_PAGE = "The manual has one page for players, docs/players.md. Whoever hosts the bot can share it."
_FIRST_FIGHT = (
    "`/bestiary add Wolf` asks for a foe's sheet, and keeps it.\n"
    "`/initiative start`, and players press Join.\n"
    "`/initiative add 3 wolf`\n"
    "Act from each turn's card, then press Next."
)
_MORE_ON_FIGHTS = (
    "`/attack` takes other weapons, modifiers and real dice, and `/defend` sets a defence.\n"
    "`/gm screen` shows a GM everyone's numbers. With no GM, start a fight yourself, or `/duel`.\n"
    "`/initiative add` takes `side:party` for an ally, and `hidden:true` for an ambush.\n"
    "`/initiative show` brings the card back, and `/initiative end` ends the fight."
)


_ABILITIES = (
    "`/ability add` with only a name opens a form of menus. `does` suggests each clause as you type.\n"
    "Use one from your turn's card, or with `/use` or `/cast`.\n"
    "`/ability remove` takes one away, and `/character edit` shows each as a line to change."
)


class Guide(Action, frozen=True, tag="help"):
    """A menu of topics."""

    place: int = 0
    """Tells the menus of one message apart."""


def _systems(table: Table) -> dict[str, System]:
    return {system.key: system for system in (*table.library.games.values(), table.library.notation)}


def _subjects() -> list[str]:
    return list(dict.fromkeys(name.partition(" ")[0] for name in commands()))


def _topics(table: Table, typed: str, _others: Options) -> list[str]:
    return among(typed.removeprefix("/"), [*_guides(table), *_subjects(), *commands()])


def _guides(table: Table) -> dict[str, str]:
    """The topics that are not commands, with their titles."""
    return {key: system.title for key, system in _systems(table).items()} | _GUIDES


class Help(Cog):
    @slash_command(anywhere=True)
    def help(
        self, table: Table, topic: Annotated[str | None, Suggested("A command or a game", _topics)] = None
    ) -> Reply:
        """How to roll, how to start a fight, and what every command does"""
        if not topic:
            return _first_page(table)
        typed, broad = topic.strip().removeprefix("/"), [*_guides(table), *_subjects()]
        topic = find_one(typed, broad if among(typed, broad) else [*broad, *commands()], "topic", "See `/help`.")
        return _topic_page(table, topic)

    @on_press(Guide)
    def guide(self, table: Table, _guide: Guide, press: Press) -> Reply:
        topic = next(iter(press.chosen), "")
        if topic not in (*_guides(table), *_subjects()):
            raise Refusal(GONE)
        return _topic_page(table, topic, in_place=True)


def _first_page(table: Table) -> Reply:
    game = table.game()
    title = heading(f"Tallybones · {game.title}")
    if table.call.kind == "outside":
        more = "Here you have `/roll` and `/odds`. Characters and trackers need a server that has added Tallybones."
        rolling = f"{game.primer.splitlines()[0]}\n`/roll 2d6+3` adds dice up."
        return Reply(lines(title, _bullets(rolling), hint(more), hint(_RANDOMNESS)), private=True)
    if table.gm:  # The rest of the primer would push the fight off a phone's screen.
        basics = "\n".join(game.primer.splitlines()[:2])
        body = lines(title, _bullets(basics), heading(_GUIDES["fights"]), _bullets(_FIRST_FIGHT))
    else:
        more = "`/odds` gives chances, `/undo` takes a change back, and `/help players` has the rest."
        body = lines(title, _bullets(game.primer), _bullets(more))
    buttons = [] if table.characters.active(game) else [create_button(game)]
    return Reply(lines(body, hint(_RANDOMNESS)), buttons, menus=[_guide_menu(table)], private=True)


def _guide_menu(table: Table) -> Menu:
    return Menu("More help", Guide().id, tuple(Choice(title, key) for key, title in _guides(table).items()))


def _subject_menus() -> list[Menu]:
    choices = [Choice(f"/{subject}", subject, _gist(subject)) for subject in _subjects()]
    parts = [choices[start : start + _MENU_LENGTH] for start in range(0, len(choices), _MENU_LENGTH)]
    return [
        Menu(f"/{part[0].value} to /{part[-1].value}", Guide(place).id, tuple(part))
        for place, part in enumerate(parts, 1)
    ]


def _gist(subject: str) -> str:
    """What a command does, or else the commands of a group."""
    if command := commands().get(subject):
        return command.description
    return ", ".join(command.name.partition(" ")[2] for command in _commands_of(subject))


def _commands_of(topic: str) -> list[Command]:
    return [command for name, command in commands().items() if topic in (name, name.partition(" ")[0])]


def _topic_page(table: Table, topic: str, *, in_place: bool = False) -> Reply:
    menus = [_guide_menu(table)]
    if topic == "commands" or topic not in _guides(table):
        menus = [*_subject_menus(), *menus]
    return Reply(_about(table, topic), menus=menus, private=True, in_place=in_place)


def _about(table: Table, topic: str) -> Body:
    title = heading(_guides(table).get(topic, f"/{topic}"))
    if system := _systems(table).get(topic):
        return lines(title, _bullets(system.primer))
    if topic == "players":
        return lines(title, _bullets(_PLAYING), hint(_PLAYERS_PAGE))
    if topic == "fights":
        return lines(title, _bullets(_FIRST_FIGHT), _bullets(_MORE_ON_FIGHTS))
    if topic == "abilities":
        return lines(title, _abilities(table))
    if topic == "commands":
        return lines(title, dotted(*_subjects()), hint("Choose one below, or give it to `/help` as its topic."))
    found = _commands_of(topic)
    if len(found) == 1:
        return lines(title, _explain(found[0]))
    return lines(title, *(lines(Typable(f"/{command.name}"), small(_purpose(command))) for command in found))


def _abilities(table: Table) -> Body:
    game = require_abilities(table.game())
    examples = (Typable(f"/ability add {name} does:{does}") for name, does in game.ability_guide.examples)
    openers = dict.fromkeys(example.partition(" ")[0] for example in game.reader.grammar.examples)
    return lines(
        _bullets(_ABILITIES),
        heading(f"Examples for {game.title}"),
        *examples,
        hint("They show how to write one. What a character may have is for your table to say."),
        small(f"A clause begins with {listing(openers, most=len(openers))}."),
    )


def _bullets(text: str) -> Body:
    return lines(*(bullet(prose(line)) for line in text.splitlines()))


def _purpose(command: Command) -> str:
    who = WHO[command.verb.rank]
    return f"{command.description} ({who})" if who else command.description


def _explain(command: Command) -> Body:
    options = (bullet(Typable(name), f" {option.description}") for name, option in command.options.items())
    return lines(Typable(command.usage), _purpose(command), *options)
