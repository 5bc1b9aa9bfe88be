"""Saved rolls."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.cogs.command import at_table
from bot.cogs.option import Suggested, Text
from bot.cogs.options import Roll
from bot.cogs.suggestions import among
from bot.table import limits
from bot.table.macros import macros_of, read_macro_name, set_macros
from bot.table.markdown import escape, lines
from bot.table.reading import read_roll
from bot.table.reply import Reply
from bot.table.roster import NoCharacter
from bot.table.table import Table
from engine.dice.request import read_request
from engine.text import find_one, fold


def _macros(table: Table, typed: str, _others: Mapping[str, Any]) -> list[str]:
    return among(typed, macros_of(table, table.member))


class Macro(GroupCog, name="macro", description="Your saved rolls on this server"):
    @app_commands.command()
    @at_table()
    def save(
        self, table: Table, name: Annotated[str, Text("What to type in /roll", limits.NAME_LENGTH)], dice: Roll
    ) -> Reply:
        """Save a roll under a name"""
        name = read_macro_name(table, name)
        others = {other: saved for other, saved in macros_of(table, table.member).items() if fold(other) != fold(name)}
        set_macros(table, table.member, others)  # Or `sneak + 2`, saved as `sneak`, would take in the old one.
        try:
            roll = str(read_roll(table, dice).request)
        except NoCharacter:  # The character may come later.
            roll = str(read_request(dice))
        read_request(roll)  # With another macro spelled out in it, it may have grown too long.
        set_macros(table, table.member, others | {name: roll})
        hint = f"-# Roll it with /roll {escape(name)}, or add to it: /roll {escape(name)} +2"
        return Reply(lines(f"### Saved {escape(name)}", escape(roll), hint), private=True)

    @app_commands.command(name="list")
    @at_table()
    def list_(self, table: Table) -> Reply:
        """Your macros"""
        rows = [f"**{escape(name)}** · {escape(roll)}" for name, roll in sorted(macros_of(table, table.member).items())]
        return Reply(
            lines("### Your macros", *rows) if rows else "You have no macros. Make one with `/macro save`.",
            private=True,
        )

    @app_commands.command()
    @at_table()
    def delete(self, table: Table, name: Annotated[str, Suggested("Which macro", _macros)]) -> Reply:
        """Delete a macro"""
        macros = macros_of(table, table.member)
        name = find_one(name, macros, "macro", "See `/macro list`.")
        set_macros(table, table.member, {other: roll for other, roll in macros.items() if other != name})
        return Reply(f"### Deleted the macro {escape(name)}", private=True)
