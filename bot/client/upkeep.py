"""Keeping the retention rules: noticing when the bot is removed from a server, and sweeping."""

import logging
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client.client import Tallybones
from bot.storage import retention
from bot.storage.database import Unavailable
from bot.storage.retention import joined_servers, note_joined, note_left

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60 * 60


class Upkeep(commands.Cog):
    def __init__(self, bot: Tallybones, journal_days: int) -> None:
        self._bot, self._store, self._journal_days = bot, bot.host.store, journal_days

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `guild_unavailable`."""
        await _if_possible(self._removed_from(guild.id))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _if_possible(retention.set_removed(self._store, guild.id, None))
        await _if_possible(note_joined(self._store, [guild.id]))

    async def run(self) -> None:
        """Once the shards are ready, again whenever one has logged in afresh, and otherwise hourly."""
        await self._bot.wait_until_ready()
        while True:
            await _if_possible(self._round())
            with suppress(TimeoutError):
                await self._bot.wait_for("shard_ready", timeout=SWEEP_SECONDS)

    async def _round(self) -> None:
        """A server that never had the bot user may be in use, so only one that had it can have removed it."""
        joined = await joined_servers(self._store)  # First, or a server that joins meanwhile would look gone.
        present = self._bot.servers()
        connected = {number for number, shard in self._bot.shards.items() if not shard.is_closed()}
        connected -= self._bot.arrivals.interrupted

        def concerns(server: int) -> bool:
            return self._bot.shard_of(server) in connected

        await retention.resume_erasures(self._store, concerns)
        await note_joined(self._store, present - joined)
        for server in filter(concerns, joined - present):
            await self._removed_from(server)
        for server in present & await retention.counting_down(self._store):
            await retention.set_removed(self._store, server, None)
        await retention.sweep(self._store, self._now(), self._journal_days, concerns)

    async def _removed_from(self, server: int) -> None:
        """In this order, so that a crash between the two loses no countdown."""
        await retention.set_removed(self._store, server, self._now())
        await note_left(self._store, server)

    def _now(self) -> int:
        return int(self._bot.host.clock())


async def _if_possible(work: Awaitable[None]) -> None:
    try:
        await work
    except Unavailable:
        log.warning("Upkeep will be tried again within the hour.")
