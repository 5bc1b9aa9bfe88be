"""Erasing a member or a server for good."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.command import at_table
from bot.cogs.press import Offered, on_offer
from bot.table import lost
from bot.table.call import Rank
from bot.table.cast import remove_character
from bot.table.markdown import lines
from bot.table.records import AnyCharacter, Character, Macros, Rolls, Seat
from bot.table.reply import Reply
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import counted, listing

CONFIRM_SECONDS = 15 * 60


class Erasure(Cog):
    data = app_commands.Group(name="data", description="This server's data, and your own")

    @data.command(name="forget-me")
    @at_table()
    def forget_me(self, table: Table) -> Reply:
        """Erase your characters, macros and history on this server"""
        names = listing((table.name(character, aside=True) for character in _owned(table)), "and")
        text = lines(
            "### Erase your data on this server?",
            "That is your macros, rolls and history" + f", and {names}" * bool(names) + ". There is no undo.",
            "-# `/character export` keeps a copy. NPCs stay.",
        )
        return Reply(text, [table.offer("Confirm", "forget-me", style="danger")], private=True)

    @on_offer("forget-me", type(None))
    def confirm_forget_me(self, table: Table, offered: Offered[None]) -> Reply:
        _check_confirmation(table, offered)
        owned = _owned(table)
        for character in owned:
            remove_character(table, character)
        for kind in (Seat, Macros, Rolls):
            table.records.drop(kind, str(table.member))
        lost.forget(table)
        table.draft.forgotten = (str(table.member), *(f'"{character.id}"' for character in owned))
        table.draft.undoable = False
        return Reply("### Your data on this server is erased", private=True)

    @data.command(name="erase-server")
    @at_table(Rank.MANAGER)
    def erase_server(self, table: Table) -> Reply:
        """Erase everything that Tallybones keeps for this server"""
        text = lines(
            "### Erase everything on this server?",
            f"{counted(len(table.records.all(Character)), 'character')}, and all macros, settings and history.",
            "There is no undo.",
            "-# `/data export` keeps a copy.",
        )
        return Reply(text, [table.offer("Confirm", "erase-server", style="danger")], private=True)

    @on_offer("erase-server", type(None))
    def confirm_erase_server(self, table: Table, offered: Offered[None]) -> Reply:
        table.require(Rank.MANAGER)
        _check_confirmation(table, offered)
        table.draft.erases_server = True
        return Reply("### This server's data is erased", private=True)


def _owned(table: Table) -> list[AnyCharacter]:
    return [character for character in table.records.all(Character).values() if character.owner == table.member]


def _check_confirmation(table: Table, offered: Offered[None]) -> None:
    if table.member != offered.entry.member:
        raise Refusal("Only the member who asked can confirm that.")
    if table.now - offered.entry.at > CONFIRM_SECONDS:
        raise Refusal("That question is too old to confirm. Type the command again.")
