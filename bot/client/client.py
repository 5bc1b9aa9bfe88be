"""The discord.py client: it turns each interaction into a Call, and hands it to the host.

On the way it fetches attachments, and allows for what the gateway may do wrong: deliver an interaction twice or too
late, or send an event that cannot be read.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.catalogue import check_catalogue, new_cogs, run_press
from bot.client.answer import SEND_ERRORS, Answer
from bot.client.components import press_of
from bot.client.paging import paginate
from bot.client.symbols import Symbols, gather
from bot.commands.handlers import Verb
from bot.commands.option_types import Attachment, Option
from bot.pipeline.host import Host, Work
from bot.replies.reply import Reply, refusal_reply
from bot.table.call import Call, Upload
from bot.table.table import Table
from engine.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

_LARGE_BYTES = 1 << 20
_LARGE_AT_ONCE = 4


_REMEMBERED = 10_000
_PULSE = 0.25
_STALL = 2.0
"""Seconds without a pulse, after which whatever was waiting on the socket may be too old to answer."""

_USER_INSTALL = 1
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_UNHEARD = frozenset({"socket_event_type", "app_command_completion"})


class Tallybones(commands.AutoShardedBot):
    def __init__(self, host: Host, shard_count: int | None = None, shard_ids: list[int] | None = None) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **shards,
        )
        self.host = host
        self.stopping = False
        self._in_flight = 0
        self.arrivals = Arrivals()
        self._before_login: dict[int, discord.Guild] = {}
        self._uploads = Uploads()
        self.symbols = Symbols()
        self.paginate = partial(paginate, symbols=self.symbols)
        self._gathering: asyncio.Task[None] | None = None
        for event, parse in self._connection.parsers.items():
            self._connection.parsers[event] = partial(_parse_or_drop, event, parse)

    async def setup_hook(self) -> None:
        check_catalogue()
        for cog in new_cogs():
            await self.add_cog(cog)
        registers = not self.shard_ids or 0 in self.shard_ids
        self._gathering = asyncio.create_task(gather(self.symbols, self.tree, registers=registers))
        if registers:
            self.symbols.learn_commands(await self.tree.sync())

    async def close(self) -> None:
        if self._gathering:
            self._gathering.cancel()
        await super().close()

    async def finish(self, seconds: float) -> None:
        """Take no more commands, and wait for those in flight. In the last two seconds, refuse those not yet saved."""
        self.stopping = True
        deadline = monotonic() + seconds
        while self._in_flight and monotonic() < deadline:
            if monotonic() > deadline - 2:
                self.host.store.writer.refuse_more()
            await asyncio.sleep(0.01)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        self._before_login |= {guild.id: guild for guild in self.guilds if guild.shard_id == shard_id}

    def servers(self) -> set[int]:
        """Where the bot is a member, outages included.

        A fresh login replaces each server that is still there, and discord.py goes on listing the ones that are not.
        """
        for server, guild in list(self._before_login.items()):
            if self.get_guild(server) is not guild:
                del self._before_login[server]
        return {guild.id for guild in self.guilds} - self._before_login.keys()

    async def on_shard_disconnect(self, shard: int) -> None:
        self.arrivals.interrupted.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.arrivals.interrupted.discard(shard)

    on_shard_connect = on_shard_resumed

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Passes over the events that each command brings and nothing needs. One would even start a task."""
        if event in _UNHEARD or (event == "interaction" and args[0].type not in _PRESSES):
            return
        super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        call = _call(interaction)
        call.press = press_of(interaction)
        work: Work = partial(run_press, call.press)
        if call.kind == "outside" and _installer(interaction) not in (None, call.member):
            work = _refuse_bystander
        await self.answer(interaction, call, partial(self.host.serve, call, work))

    def answer_command(
        self, interaction: discord.Interaction, verb: Verb, cog: object, given: dict[str, Any]
    ) -> Awaitable[None]:
        call = _call(interaction)
        call.options = given
        if command := interaction.command:
            call.command = command.qualified_name
        work = partial(verb.run, cog, given)
        if verb.takes_files:
            return self.answer(interaction, call, partial(self._serve_with_files, call, work, verb, given))
        return self.answer(interaction, call, partial(self.host.serve, call, work))

    async def _serve_with_files(self, call: Call, work: Work, verb: Verb, given: dict[str, Any]) -> Reply:
        """Attachments are fetched before the server's lock is taken, so that a slow download holds nobody up."""
        attachments = {name: value for name, value in given.items() if isinstance(value, discord.Attachment)}
        async with self._uploads.room_for(attachments, call.server):
            for name, attachment in attachments.items():
                given[name] = await fetch(attachment, verb.options[name])
                if given[name] is None:
                    return refusal_reply("I could not fetch that file from Discord. Attach it again.")
            return await self.host.serve(call, work)

    async def answer(self, interaction: discord.Interaction, call: Call, serve: Callable[[], Awaitable[Reply]]) -> None:
        if self.arrivals.redelivered(interaction.id):
            return
        delayed = self.arrivals.delayed(self.shard_of(interaction.guild_id or 0), call.arrived)
        answer = Answer(interaction, call, self.host, delayed=delayed)
        self._in_flight += 1
        try:
            if self.stopping:
                await answer.send(refusal_reply("I am restarting, so nothing was changed. Try again in a moment."))
            else:
                await answer.send(await serve())
        finally:
            self._in_flight -= 1

    async def look(self, interaction: discord.Interaction, ask: Callable[[Table], T]) -> T | None:
        return await self.host.look(_call(interaction), ask)

    def shard_of(self, server: int) -> int:
        return (server >> 22) % (self.shard_count or 1)


class Tree(app_commands.CommandTree["Tallybones"]):
    def add_command(self, command: Any, /, **options: Any) -> None:
        """Groups of one name are merged, which lets several cogs each bring a part of `/character`."""
        group = self.get_command(command.name)
        if isinstance(group, app_commands.Group):
            for subcommand in command.commands:
                group.add_command(subcommand)
        else:
            super().add_command(command, **options)

    async def on_error(
        self, interaction: discord.Interaction["Tallybones"], error: app_commands.AppCommandError, /
    ) -> None:
        """Commands answer their own failures. What is left is a command that Discord still lists in an older form."""
        log.warning("A command could not be dispatched: %s", error, exc_info=error.__cause__)
        if interaction.type is not discord.InteractionType.autocomplete:
            reply = refusal_reply("That command has changed. Restart Discord, and type it again.")
            call = _call(interaction)
            await self.client.answer(interaction, call, partial(self.client.host.serve, call, lambda _: reply))


def _call(interaction: discord.Interaction[Any]) -> Call:
    user, channel, guild = interaction.user, interaction.channel, interaction.guild_id
    call = Call(
        id=interaction.id,
        server=user.id,
        kind="outside",
        channel=channel.id if channel else 0,
        member=user.id,
        arrived=monotonic(),
        file_limit=interaction.filesize_limit,
        paginate=interaction.client.paginate,
    )
    by_user_install = _installer(interaction) is not None and not interaction.is_guild_integration()
    if guild and isinstance(user, discord.Member) and not by_user_install:
        call.server, call.kind = guild, "guild"
        if isinstance(channel, discord.Thread):
            call.parent = channel.parent_id
        permissions = interaction.permissions
        call.manages = permissions.manage_guild or permissions.administrator
        # From the interaction itself: `roles` goes through the server's cache, which is empty just after a login.
        call.has_role = user._roles.has
    return call


def _installer(interaction: discord.Interaction[Any]) -> int | None:
    """Whose user install the interaction comes by. discord.py itself says only whether that is the caller."""
    owner = interaction._integration_owners.get(_USER_INSTALL)
    if owner is None:
        return None
    return int(owner)


def _refuse_bystander(_table: Table) -> Reply:
    raise Refusal("That button is someone else's. This place has not added Tallybones, so only they can use it.")


class Uploads:
    """Only so many large attachments are in memory at once."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(_LARGE_AT_ONCE)
        self._servers = WeakValueDictionary[int, asyncio.Lock]()

    @asynccontextmanager
    async def room_for(self, attachments: Mapping[str, discord.Attachment], server: int) -> AsyncIterator[None]:
        """A server takes one slot at most, so that it cannot keep the others waiting."""
        if any(attachment.size > _LARGE_BYTES for attachment in attachments.values()):
            async with self._servers.setdefault(server, asyncio.Lock()), self._slots:
                yield
        else:
            yield


async def fetch(attachment: discord.Attachment, option: Option) -> Upload | None:
    """None if Discord does not hand it over. One that the option would refuse is not downloaded."""
    content = b""
    if isinstance(option, Attachment) and attachment.size <= option.most_bytes:
        try:
            content = await attachment.read()
        except SEND_ERRORS:
            return None
    return Upload(attachment.filename, max(attachment.size, len(content)), content)


class Arrivals:
    """Which interactions have been seen before, and which may have expired on their way here."""

    def __init__(self) -> None:
        self.interrupted: set[int] = set()
        """Shards that have lost their connection, and will be sent what they missed."""
        self._seen: set[int] = set()
        self._seen_before: set[int] = set()
        self._pulse: float | None = None
        self._catching_up_until = 0.0

    def redelivered(self, interaction_id: int) -> bool:
        """Across a restart, the journal's key catches what this cannot."""
        if interaction_id in self._seen or interaction_id in self._seen_before:
            return True
        if len(self._seen) >= _REMEMBERED:
            self._seen, self._seen_before = set(), self._seen
        self._seen.add(interaction_id)
        return False

    def delayed(self, shard: int, now: float) -> bool:
        """Judged by our own clock alone: comparing it with the time in an id would trust the host's to be right."""
        stalled = self._pulse is not None and now - self._pulse > _STALL
        return stalled or now < self._catching_up_until or shard in self.interrupted

    async def watch(self) -> None:
        """Notices when the process has been paused, as a virtual machine or a laptop can be."""
        while True:
            self._pulse = monotonic()
            await asyncio.sleep(_PULSE)
            if monotonic() - self._pulse > _STALL:
                self._catching_up_until = monotonic() + _PULSE


def _parse_or_drop(event: str, parse: Callable[[Any], None], data: Any) -> None:
    """An event that discord.py cannot parse would otherwise end the whole client."""
    try:
        parse(data)
    except Exception as error:  # noqa: BLE001
        log.warning("Dropped an event that could not be read: %s, %r", event, error)
        if event == "READY":
            # Nothing works without it. After a network error, discord.py logs in again at growing intervals.
            raise aiohttp.ClientPayloadError("READY could not be read") from None
