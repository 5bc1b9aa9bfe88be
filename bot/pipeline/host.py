"""The one path: take the server's lock, run the command, commit what it changed with one entry, and only then reply."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias, TypeVar

from sqlalchemy import URL

from bot.pipeline import lost_replies
from bot.pipeline.finish import finish
from bot.pipeline.locks import ServerLocks, Throttle
from bot.replies.blocks import lines
from bot.replies.reply import Reply, RichRefusal, refusal_reply
from bot.replies.text import prose
from bot.storage.commit import Commit, Snapshot
from bot.storage.errors import Conflict, Unavailable, Uncertain
from bot.storage.journal import Journal
from bot.storage.store import Store
from bot.table.call import Call
from bot.table.library import Library
from bot.table.table import Table
from engine.dice.faces import TypedFaces
from engine.dice.source import Dice, FairDice
from engine.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Work: TypeAlias = Callable[[Table], Reply | Awaitable[Reply]]
"""A command is asynchronous only if it reads the journal, or is long enough that it must let others run."""


class Host:
    def __init__(self, url: URL, library: Library, commands_per_minute: int | None = None) -> None:
        self.store = Store(url, library.codec.load)
        self.library = library
        self.dice: Dice = FairDice(os.urandom)
        self.clock: Callable[[], float] = time.time
        self._locks, self._throttle = ServerLocks(), Throttle(commands_per_minute)
        self._threads = ThreadPoolExecutor(2, "odds")
        self._slow_locks = ServerLocks()

    async def serve(self, call: Call, body: Work) -> Reply:
        """Always a reply: the command's own, or a refusal."""
        try:
            self._throttle.admit(call)
            reply = await self._under_lock(call, lambda table: lost_replies.recall(table) or body(table))
            return _first_page(call, await self._finish_later(call, reply.later)) if reply.later else reply
        except Refusal as refusal:
            return _first_page(call, refusal_reply(refusal))
        except Uncertain:
            return refusal_reply("The database was cut off while saving. Check `/history` before you try again.")
        except Unavailable:
            return refusal_reply("The database is not answering, so nothing was changed. Try again in a moment.")
        except Exception:
            log.exception("Command failed, reference %x", call.id)
            return refusal_reply(f"Something went wrong on my side. Tell the bot's host: reference `{call.id:x}`.")

    async def look(self, call: Call, ask: Callable[[Table], T]) -> T | None:
        """For suggestions, which change nothing and so need not wait for the lock. None if there is no answer."""
        try:
            if self.store.cached(call.server) is None:
                await self._under_lock(call, lambda _: Reply())
            snapshot = self.store.cached(call.server)
            return ask(self._table(call, snapshot)) if snapshot else None
        except (Refusal, Unavailable):
            return None
        except Exception:
            log.exception("Suggestions failed, reference %x", call.id)
            return None

    async def note_lost(self, call: Call, reply: Reply) -> None:
        await self._note(call, lambda table: lost_replies.remember(table, reply))

    async def note_found(self, call: Call) -> None:
        """A reply that was given up for lost has arrived after all."""
        await self._note(call, lambda table: lost_replies.withdraw(table, call.member, call.id))

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await self.store.close()

    async def _note(self, call: Call, note: Callable[[Table], None]) -> None:
        def body(table: Table) -> Reply:
            note(table)
            return Reply()

        try:
            await self._under_lock(replace(call, answerable=None, arrived=time.monotonic()), body)
        except (Refusal, Unavailable):
            log.warning("Could not note a lost reply, reference %x", call.id)

    async def _under_lock(self, call: Call, body: Work) -> Reply:
        await self._locks.acquire(call.server)
        try:
            for _ in range(3):
                snapshot = self.store.cached(call.server) or await self.store.load(call.server)
                reply, commit = await self._run(call, snapshot, body)
                try:
                    if commit:
                        await self._commit(call, commit)
                except Conflict:
                    if commit and await self._in_journal(commit):  # A redelivery, from before a restart.
                        return Reply(lines(prose("That is already done. `/history` shows it.")), private=True)
                else:
                    return reply
                # The cache was stale, and is now gone.
            raise Unavailable
        finally:
            self._locks.release(call.server)

    async def _commit(self, call: Call, commit: Commit) -> None:
        if call.answerable and not await call.answerable():
            raise Refusal("That took too long, so nothing was changed. Try again.")
        try:
            await self.store.commit(commit, call.arrived)
        except Uncertain:
            landed = False
            with suppress(Unavailable):
                landed = await self._in_journal(commit)
            if not landed:
                raise
        call.unrepeatable = not commit.erases  # Noting an erasure's lost reply would store the member again.

    async def _in_journal(self, commit: Commit) -> bool:
        if commit.entry is None:
            return False
        journal = Journal(self.store.reader, commit.snapshot.server, commit.entry.campaign)
        return await journal.entry(commit.entry.id) is not None

    async def _run(self, call: Call, snapshot: Snapshot, body: Work) -> tuple[Reply, Commit | None]:
        table = self._table(call, snapshot)
        try:
            reply = body(table)
            if not isinstance(reply, Reply):
                reply = await reply
            table.check_faces()
        except Refusal as refusal:
            reply, table = refusal_reply(_real_cause(table, refusal)), self._table(call, snapshot)
            if isinstance(refusal, RichRefusal):
                reply.buttons = [*reply.buttons, *(table.offer(*offer) for offer in refusal.offers)]
        return reply, finish(table, reply, snapshot)

    def _table(self, call: Call, snapshot: Snapshot) -> Table:
        return Table(call, snapshot, self.store.reader, self.library, self.dice, self.clock())

    async def _finish_later(self, call: Call, work: Callable[[], Reply]) -> Reply:
        """A server has one such job running at a time, so it cannot crowd out the others'."""
        await self._slow_locks.acquire(call.server)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._slow_locks.release(call.server)


def _real_cause(table: Table, refusal: Refusal) -> Refusal:
    """Past the last typed face the dice were blanks, so the missing faces are the real cause."""
    if isinstance(table.dice.source, TypedFaces) and table.dice.source.ran_out:
        try:
            table.check_faces()
        except Refusal as missing:
            return missing
    return refusal


def _first_page(call: Call, reply: Reply) -> Reply:
    """For a reply with no entry, where further pages would have nowhere to wait."""
    reply.body = call.paginate(reply.body)[0]
    return reply
