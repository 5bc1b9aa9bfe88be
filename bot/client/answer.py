"""Answering one interaction, against Discord's 3-second clock."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic

import aiohttp
import discord

from bot.client import components
from bot.table.call import Call
from bot.table.closing import refusal_reply
from bot.table.host import Host
from bot.table.reply import Reply

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
TOO_LATE_AFTER = 2.8
"""Seconds from arrival. Discord's own clock started a little earlier."""

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_FOLLOW_UP_SECONDS = 14 * 60


class Answer:
    def __init__(self, interaction: discord.Interaction, call: Call, host: Host, *, replayed: bool = False) -> None:
        """A `replayed` interaction waited out a dropped connection, so only a defer can show that it is still alive."""
        self._interaction, self._call, self._host = interaction, call, host
        self._loop = asyncio.get_running_loop()
        self._deferring: asyncio.Task[bool] | None = None
        self._giving_up: asyncio.Task[None] | None = None
        self._timer = self._loop.call_later(DEFER_AFTER, self._defer_now)
        if replayed:
            self._defer_now()
        call.answerable = self._answerable

    async def send(self, reply: Reply) -> None:
        self._timer.cancel()
        self._call.answerable = None
        if self._call.committed and not self._deferring:
            # discord.py goes on retrying long after the player has seen a failure, and may have retyped.
            self._timer = self._loop.call_later(self._call.arrived + TOO_LATE_AFTER - monotonic(), self._give_up, reply)
        try:
            delivered = await self._deliver(reply)
        except SEND_ERRORS as error:
            # A retry of an answer that did arrive is told that it is one too many.
            delivered = getattr(error, "code", None) == _ALREADY_ACKNOWLEDGED
            log.warning("A reply was not accepted, reference %x: %s", self._call.id, _reason(error))
        self._timer.cancel()
        if self._giving_up:
            await self._giving_up
        if self._call.committed and delivered == bool(self._giving_up):
            await self._host.note_delivery(self._call, reply, delivered=delivered)

    async def _deliver(self, reply: Reply) -> bool:
        response = self._interaction.response
        if self._deferring:
            return await self._deferring and await self._follow_up(reply)
        if reply.form:
            await response.send_modal(components.modal(reply.form))
        elif reply.in_place:
            await response.edit_message(**components.edit(reply))
        else:
            await response.send_message(**components.message(reply), ephemeral=reply.private)
        return True

    async def _follow_up(self, reply: Reply) -> bool:
        """The defer was private, and stays so. A public reply follows it, and then replaces it."""
        if reply.form:
            reply = refusal_reply("I was too busy to open the form in time. Try again.")
        await self._interaction.edit_original_response(**components.edit(reply))
        if not reply.private:
            with suppress(*SEND_ERRORS):  # The caller has the result either way.
                await self._interaction.followup.send(**components.message(reply))
                await self._interaction.delete_original_response()
        return True

    async def _answerable(self) -> bool:
        waited = monotonic() - self._call.arrived
        if waited > DEFER_AFTER:
            self._defer_now()
        return not self._deferring or (await self._deferring and waited < _FOLLOW_UP_SECONDS)

    def _defer_now(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._defer())

    async def _defer(self) -> bool:
        """Privately, because nobody knows yet whether the reply will be a refusal or a secret."""
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=True)
        except SEND_ERRORS as error:
            log.warning("A defer was not accepted, reference %x: %s", self._call.id, _reason(error))
            return False
        return True

    def _give_up(self, reply: Reply) -> None:
        self._giving_up = asyncio.create_task(self._host.note_delivery(self._call, reply, delivered=False))


def _reason(error: Exception) -> str:
    """Only Discord's own words: another error may quote the address, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
