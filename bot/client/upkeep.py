"""Keeping the retention rules: noticing when the bot is removed from a server, and sweeping."""

import logging
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client.client import Tallybones
from bot.storage import retention
from bot.storage.errors import Unavailable

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60 * 60


class Upkeep(commands.Cog):
    def __init__(self, bot: Tallybones, journal_days: int) -> None:
        self._bot, self._store, self._journal_days = bot, bot.host.store, journal_days
        self._noted: set[int] = set()
        """Servers that went missing between two logins, whose countdown has been started."""

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `guild_unavailable`."""
        await _if_possible(retention.set_removed(self._store, guild.id, self._now()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _if_possible(retention.set_removed(self._store, guild.id, None))

    async def run(self) -> None:
        """Once the shards are ready, again whenever one has logged in afresh, and otherwise hourly."""
        await self._bot.wait_until_ready()
        while True:
            await _if_possible(self._round())
            with suppress(TimeoutError):
                await self._bot.wait_for("shard_ready", timeout=SWEEP_SECONDS)

    async def _round(self) -> None:
        """A server that merely has no bot user may be in use, so only a removal that was seen starts a countdown."""
        present = self._bot.servers()
        connected = {number for number, shard in self._bot.shards.items() if not shard.is_closed()}

        def concerns(server: int) -> bool:
            return self._bot.shard_of(server) in connected

        await retention.resume_erasures(self._store, concerns)
        missing = {guild.id for guild in self._bot.guilds} - present
        self._noted &= missing
        for server in filter(concerns, missing - self._noted):
            await retention.set_removed(self._store, server, self._now())
            self._noted.add(server)
        for server in present & await retention.counting_down(self._store):
            await retention.set_removed(self._store, server, None)
        await retention.sweep(self._store, self._now(), self._journal_days, concerns)

    def _now(self) -> int:
        return int(self._bot.host.clock())


async def _if_possible(work: Awaitable[None]) -> None:
    try:
        await work
    except Unavailable:
        log.warning("Upkeep will be tried again within the hour.")
