"""Saved rolls."""

from collections.abc import Mapping
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.commands.handlers import slash_command
from bot.commands.option_types import FreeText, SuggestedName
from bot.replies.reply import Reply, heading, lines, small
from bot.replies.spans import bold, dotted, prose
from bot.rolls.macros import macros_of, read_macro_name, set_macros
from bot.rolls.roll_reader import RollReader
from bot.rolls.typed_rolls import Roll, read_rolls
from bot.table import limits
from bot.table.characters.roster import NoCharacter
from bot.table.table import Table
from engine.reading.rolls.requests import read_request, read_requests, write_requests
from engine.text import find_one, fold


def _own_macros(table: Table) -> Mapping[str, str]:
    return macros_of(table, table.member)


class Macro(GroupCog, name="macro", description="Your saved rolls on this server"):
    @slash_command()
    def save(
        self, table: Table, name: Annotated[str, FreeText("What to type in /roll", limits.NAME_LENGTH)], dice: Roll
    ) -> Reply:
        """Save a roll under a name"""
        name = read_macro_name(table, name)
        others = {other: saved for other, saved in _own_macros(table).items() if fold(other) != fold(name)}
        set_macros(table, table.member, others)  # Or `sneak + 2`, saved as `sneak`, would take in the old one.
        try:
            requests = [reading.request for reading in read_rolls(table, dice)]
        except NoCharacter:  # The character may come later.
            reader = RollReader(table, table.game(), None, chosen=False)
            requests = read_requests(dice, reader.names)
        roll = write_requests(requests)
        read_request(roll)  # With another macro spelled out in it, it may have grown too long.
        set_macros(table, table.member, others | {name: roll})
        usage = small(f"Roll it with /roll {name}, or add to it: /roll {name} +2")
        return Reply(lines(heading(f"Saved {name}"), roll, usage), private=True)

    @slash_command()
    def list_(self, table: Table) -> Reply:
        """Your macros"""
        rows = [dotted(bold(name), roll) for name, roll in sorted(_own_macros(table).items())]
        if not rows:
            return Reply(lines(prose("You have no macros. Make one with `/macro save`.")), private=True)
        return Reply(lines(heading("Your macros"), *rows), private=True)

    @slash_command()
    def delete(self, table: Table, name: Annotated[str, SuggestedName("Which macro", _own_macros)]) -> Reply:
        """Delete a macro"""
        macros = _own_macros(table)
        name = find_one(name, macros, "macro", "See `/macro list`.")
        set_macros(table, table.member, {other: roll for other, roll in macros.items() if other != name})
        return Reply(lines(heading(f"Deleted the macro {name}")), private=True)
