"""Erasing a member or a server for good."""

from typing import Any

from discord.ext.commands import Cog

from bot.commands.buttons import Offered, on_offer
from bot.commands.command import at_table
from bot.commands.groups import group
from bot.pipeline import lost_replies
from bot.replies.actions import Action
from bot.replies.blocks import heading, hint, lines
from bot.replies.reply import Reply
from bot.replies.text import joined, listed, say
from bot.table.call import Rank
from bot.table.characters import remove_character
from bot.table.records.campaigns import Seat
from bot.table.records.characters import AnyCharacter, Character
from bot.table.records.members import Macros, Rolls
from bot.table.table import Table
from bot.table.visibility import named
from engine.refusal import Refusal
from engine.text import counted

CONFIRM_SECONDS = 15 * 60


class ForgetMe(Action, frozen=True, tag="forget-me"):
    pass


class EraseServer(Action, frozen=True, tag="erase-server"):
    pass


class Erasure(Cog):
    data = group("data")

    @data.command(name="forget-me")
    @at_table()
    def forget_me(self, table: Table) -> Reply:
        """Erase your characters, macros and history on this server"""
        names = listed(map(named, _owned(table)))
        body = lines(
            heading("Erase your data on this server?"),
            say(joined(["That is your macros, rolls and history", names], ", and "), ". There is no undo."),
            hint("`/character export` keeps a copy. NPCs stay."),
        )
        return Reply(body, [table.offer("Confirm", ForgetMe(), "danger")], private=True)

    @on_offer(ForgetMe)
    def confirm_forget_me(self, table: Table, offered: Offered[ForgetMe]) -> Reply:
        _check_confirmation(table, offered)
        owned = _owned(table)
        for character in owned:
            remove_character(table, character)
        for kind in (Seat, Macros, Rolls):
            table.records.drop(kind, str(table.member))
        lost_replies.forget(table)
        table.entry.forgotten = table.member
        table.entry.undoable = False
        return Reply(lines(heading("Your data on this server is erased")), private=True)

    @data.command(name="erase-server")
    @at_table(Rank.MANAGER)
    def erase_server(self, table: Table) -> Reply:
        """Erase everything that Tallybones keeps for this server"""
        body = lines(
            heading("Erase everything on this server?"),
            f"{counted(len(table.records.all(Character)), 'character')}, and all macros, settings and history.",
            "There is no undo.",
            hint("`/data export` keeps a copy."),
        )
        return Reply(body, [table.offer("Confirm", EraseServer(), "danger")], private=True)

    @on_offer(EraseServer)
    def confirm_erase_server(self, table: Table, offered: Offered[EraseServer]) -> Reply:
        table.require(Rank.MANAGER)
        _check_confirmation(table, offered)
        table.entry.erases_server = True
        return Reply(lines(heading("This server's data is erased")), private=True)


def _owned(table: Table) -> list[AnyCharacter]:
    return [character for character in table.records.all(Character).values() if character.owner == table.member]


def _check_confirmation(table: Table, offered: Offered[Any]) -> None:
    if table.member != offered.entry.member:
        raise Refusal("Only the member who asked can confirm that.")
    if table.now - offered.entry.at > CONFIRM_SECONDS:
        raise Refusal("That question is too old to confirm. Type the command again.")
