"""`tallybones run`: from the token to a clean exit, with the upkeep in between."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Awaitable
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands
from sqlalchemy import URL

from bot.client.client import Tallybones
from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.settings import CannotStart, HostSettings, data_folder
from bot.storage import retention
from bot.storage.database import describe, sole_bot
from bot.storage.errors import Unavailable
from bot.storage.maintenance import prepare

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60 * 60

FINISH_SECONDS = 7
"""Docker kills a container 10 seconds after asking it to stop."""
_LOW_ON_LOGINS = 0.2
_AUTHENTICATION_FAILED = 4004
_BAD_TOKEN = "Discord rejected DISCORD_TOKEN. In the Developer Portal, under Bot, choose Reset Token and copy it again."


async def run(token: str, url: URL, settings: HostSettings) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with sole_bot(url):
        await prepare(url, data_folder())  # A signal may cut this short: a migration is one transaction.
        log.info("The database is at %s", describe(url))
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for name in (signal.SIGTERM, signal.SIGINT):
            signal.signal(name, lambda *_: loop.call_soon_threadsafe(stop.set))
        host = Host(url, LIBRARY, settings.commands_per_minute)
        bot = Tallybones(host, settings.shard_count, settings.shard_ids)
        try:
            async with bot:
                await _serve(bot, token, settings, stop)
        finally:
            await asyncio.wait([asyncio.create_task(host.close())], timeout=1)  # The database may be hanging.


async def _serve(bot: Tallybones, token: str, settings: HostSettings, stop: asyncio.Event) -> None:
    upkeep = Upkeep(bot, settings.journal_days)
    await bot.add_cog(upkeep)
    tasks = [
        asyncio.create_task(work) for work in (_connect(bot, token), upkeep.run(), bot.arrivals.watch(), stop.wait())
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await bot.finish(FINISH_SECONDS)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def _connect(bot: Tallybones, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise CannotStart(_BAD_TOKEN)
    try:
        await bot.login(token)
        link = f"https://discord.com/oauth2/authorize?client_id={bot.application_id}"
        log.info("Invite the bot to a server: %s&scope=bot+applications.commands", link)
        log.info("Or offer a user install too, once the portal's Installation page allows it: %s", link)
        await _spare_logins(bot)
        _settle_in()
        await bot.connect()
    except discord.LoginFailure:
        raise CannotStart(_BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _AUTHENTICATION_FAILED:
            raise CannotStart(_BAD_TOKEN) from None
        problem = f"Discord closed the connection with code {closed.code}. Check SHARD_COUNT and SHARD_IDS."
        raise CannotStart(problem) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise CannotStart(f"Discord would not let the bot start: {error}") from None
    except (aiohttp.ClientError, OSError) as error:
        raise CannotStart(
            f"Discord cannot be reached ({error}).\nCheck the network, then start Tallybones again."
        ) from None


async def _spare_logins(bot: Tallybones) -> None:
    """Discord resets the token of a bot that uses up its day's logins, as a crash loop would."""
    limits = await bot.fetch_session_start_limits()
    if limits.remaining < limits.total * _LOW_ON_LOGINS:
        logins_a_start = len(bot.shard_ids or ()) or bot.shard_count or 1
        starts_left = max(limits.remaining, 1) / logins_a_start
        seconds = limits.reset_after / 1000 / starts_left
        log.warning("Only %d logins are left today. Waiting %.0f s, to make them last.", limits.remaining, seconds)
        await asyncio.sleep(seconds)


def _settle_in() -> None:
    # All that is loaded by now lives for good, so the collector need never look at it again.
    gc.freeze()
    gc.set_threshold(10_000)
    # Odds are computed in a thread, which must give way quickly to commands.
    sys.setswitchinterval(0.0005)


class Upkeep(commands.Cog):
    """Keeps the retention rules: it notices when the bot is removed from a server, and sweeps."""

    def __init__(self, bot: Tallybones, journal_days: int) -> None:
        self._bot, self._store, self._journal_days = bot, bot.host.store, journal_days

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `guild_unavailable`."""
        await _if_possible(retention.note_left(self._store, guild.id, self._now()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _if_possible(retention.set_removed(self._store, guild.id, None))
        await _if_possible(retention.note_joined(self._store, [guild.id]))

    async def run(self) -> None:
        """Once the shards are ready, again whenever one has logged in afresh, and otherwise hourly."""
        await self._bot.wait_until_ready()
        while True:
            await _if_possible(self._round())
            with suppress(TimeoutError):
                await self._bot.wait_for("shard_ready", timeout=SWEEP_SECONDS)

    async def _round(self) -> None:
        """A server that never had the bot user may be in use, so only one that had it can have removed it."""
        joined = await retention.joined_servers(self._store)  # First, or a server that joins meanwhile would look gone.
        present = self._bot.servers()
        connected = {number for number, shard in self._bot.shards.items() if not shard.is_closed()}
        connected -= self._bot.arrivals.interrupted

        def concerns(server: int) -> bool:
            return self._bot.shard_of(server) in connected

        await retention.resume_erasures(self._store, concerns)
        await retention.note_joined(self._store, present - joined)
        for server in filter(concerns, joined - present):
            await retention.note_left(self._store, server, self._now())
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
