"""One decorator makes a short function from the table to a Reply into a discord.py callback."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial, wraps
from inspect import signature
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.commands.corrections import with_corrections
from bot.commands.option_types import Option
from bot.replies.reply import Reply
from bot.table.call import Rank
from bot.table.table import Table
from engine.refusal import Refusal

Method: TypeAlias = Callable[..., Reply | Awaitable[Reply]]


@dataclass(frozen=True)
class Verb:
    """A command below both front ends, with its permission and its bounds."""

    body: Method
    options: Mapping[str, Option]
    rank: Rank
    anywhere: bool

    def run(self, cog: object, given: Mapping[str, Any], table: Table, name: str = "") -> Reply | Awaitable[Reply]:
        """`name` is the command's, where a button runs it."""
        try:
            reply = self._attempt(cog, table, given)
        except Refusal as refusal:
            if not refusal.meant:
                raise
            return self._refuse(refusal, cog, given, table, name)
        return reply if isinstance(reply, Reply) else self._await(reply, cog, given, table, name)

    async def _await(
        self, reply: Awaitable[Reply], cog: object, given: Mapping[str, Any], table: Table, name: str
    ) -> Reply:
        try:
            return await reply
        except Refusal as refusal:
            if not refusal.meant:
                raise
            return await self._refuse(refusal, cog, given, table, name)

    async def _refuse(self, refusal: Refusal, cog: object, given: Mapping[str, Any], table: Table, name: str) -> Reply:
        raise await with_corrections(refusal, table, name or table.call.command, given, partial(self._attempt, cog))

    def _attempt(self, cog: object, table: Table, given: Mapping[str, Any]) -> Reply | Awaitable[Reply]:
        if table.call.kind == "outside" and not self.anywhere:
            raise Refusal(
                "That works only on a server that has added Tallybones. Here you have `/roll`, `/odds` and `/help`."
            )
        if self.rank:
            table.require(self.rank)
        for name, value in given.items():
            if value is not None:
                self.options[name].check(name, value)
        return self.body(cog, table, **given)


def at_table(rank: Rank = Rank.PLAYER, *, anywhere: bool = False) -> Callable[[Method], Any]:
    """`anywhere` adds direct messages, and servers where only the user has installed the app."""

    def decorate(body: Method) -> Any:
        parameters = list(signature(body).parameters.values())[2:]
        verb = Verb(body, {it.name: it.annotation.__metadata__[0] for it in parameters}, rank, anywhere)

        @wraps(body)
        async def callback(cog: object, interaction: discord.Interaction[Any], **given: Any) -> None:
            await interaction.client.answer_command(interaction, verb, cog, given)

        callback.verb = verb  # type: ignore[attr-defined]
        app_commands.describe(**{name: option.description for name, option in verb.options.items()})(callback)
        app_commands.rename(**{name: name.replace("_", "-") for name in verb.options if "_" in name})(callback)
        if anywhere:
            app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(callback)
            app_commands.allowed_installs(guilds=True, users=True)(callback)
        return callback

    return decorate
