"""Erasing a member or a server for good."""

from discord.ext.commands import Cog

from bot.commands.handlers import Offered, check_confirmation, on_offer, shared_group, slash_command
from bot.replies.reply import Action, Reply, heading, hint, lines
from bot.replies.spans import joined, listed, say
from bot.storage.erasure import Erasure
from bot.table.call import Rank
from bot.table.personal_data import characters_of_member, erase_member
from bot.table.records import Character
from bot.table.table import Table
from bot.table.visibility import named
from engine.text import counted


class ForgetMe(Action, frozen=True, tag="forget-me"):
    pass


class EraseServer(Action, frozen=True, tag="erase-server"):
    pass


class Privacy(Cog):
    data = shared_group("data")

    @slash_command(group=data)
    def forget_me(self, table: Table) -> Reply:
        """Erase your characters, macros and history on this server"""
        names = listed(map(named, characters_of_member(table)))
        body = lines(
            heading("Erase your data on this server?"),
            say(joined(["That is your macros, rolls and history", names], ", and "), ". There is no undo."),
            hint("`/character export` keeps a copy. NPCs stay."),
        )
        return Reply(body, [table.offer("Confirm", ForgetMe(), "danger")], private=True)

    @on_offer(ForgetMe)
    async def confirm_forget_me(self, table: Table, offered: Offered[ForgetMe]) -> Reply:
        check_confirmation(table, offered)
        await erase_member(table)
        return Reply(lines(heading("Your data on this server is erased")), private=True)

    @slash_command(Rank.MANAGER, group=data)
    def erase_server(self, table: Table) -> Reply:
        """Erase everything that Tallybones keeps for this server"""
        body = lines(
            heading("Erase everything on this server?"),
            f"{counted(table.count_on_server(Character), 'character')}, and all macros, settings and history.",
            "There is no undo.",
            hint("`/data export` keeps a copy."),
        )
        return Reply(body, [table.offer("Confirm", EraseServer(), "danger")], private=True)

    @on_offer(EraseServer)
    def confirm_erase_server(self, table: Table, offered: Offered[EraseServer]) -> Reply:
        table.require(Rank.MANAGER)
        check_confirmation(table, offered)
        table.entry.erasure = Erasure()
        return Reply(lines(heading("This server's data is erased")), private=True)
