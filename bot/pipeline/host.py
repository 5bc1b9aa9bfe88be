"""The one path that every command and press takes.

The host takes the server's lock, and runs the command on a Table. The command cannot write: what it changes is only
pending, so a Refusal leaves nothing behind. What is pending becomes one commit, with at most one journal entry. The
lock is let go as soon as that commit is queued, and the reply is held until it is on disk. A command that only reads
waits likewise, for the commits whose changes it saw. So nobody is told of anything that a crash could take back.

If a commit fails because what it was built on was stale, the command runs again on fresh records. A command must
therefore have no effect but through its Table.

The one thing that cannot be made sure is that a reply arrives. When it does not, the player types the command again,
and is shown what it did the first time: see `lost_replies`.
"""

import asyncio
import io
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import URL

from bot.pipeline import lost_replies
from bot.pipeline.finish import finish
from bot.pipeline.locks import ServerLocks, Throttle, WorkClock
from bot.pipeline.lost_replies import LostReplies, LostReply
from bot.replies.reply import EventualReply, Reply, RichRefusal, lines, refusal_reply
from bot.replies.spans import prose
from bot.storage.errors import Conflict, Unavailable, Uncertain
from bot.storage.journal_queries import Journal
from bot.storage.snapshot import Commit, Snapshot
from bot.storage.store import Store
from bot.table.call import Call, Receipt
from bot.table.library import Library
from bot.table.table import Table
from engine.dice.source import Dice, FairDice, TypedFaces
from engine.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Work: TypeAlias = Callable[[Table], EventualReply]

_TRIES = 3
_ERASING_SECONDS = 1.5
"""How long after its arrival the reply to an erasure waits for the work to be complete."""


class Host:
    """Serves calls from either front end."""

    def __init__(self, url: URL, library: Library, commands_per_minute: int | None = None) -> None:
        self.store = Store(url, library.codec.load)
        self.library = library
        self.dice = system_dice()
        self.clock: Callable[[], float] = time.time
        self._locks, self._throttle = ServerLocks(), Throttle(commands_per_minute)
        self._threads = ThreadPoolExecutor(2, "odds")
        self._slow_locks = ServerLocks()
        self._work_clock = WorkClock()
        self._lost = LostReplies()

    async def serve(self, call: Call, body: Work) -> Reply:
        """Always a reply: the command's own, or a refusal."""
        try:
            self._throttle.admit(call)
            reply = await self.perform(call, body)
            if reply.later:
                return _first_page(call, await self._finish_later(call, reply.later))
            return reply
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
            await self.store.notice_erasures()
            if self.store.cached(call.server) is None:
                await self.perform(call, lambda _: Reply())
            if snapshot := self.store.cached(call.server):
                answer = ask(self._table(call, snapshot))
                if await snapshot.saved():
                    return answer
            return None
        except (Refusal, Unavailable):
            return None
        except Exception:
            log.exception("Suggestions failed, reference %x", call.id)
            return None

    async def perform(self, call: Call, body: Work) -> Reply:
        """The command's reply, once all that it saw or did is on disk. It runs again if what it saw was stale."""
        if not self._lost.recovered:
            await self._lost.recover(self.store.reader, self.clock())
        for attempt in range(_TRIES):
            commit = None
            try:
                reply, snapshot, commit = await self._under_lock(call, body, alone=attempt > 0)
                if commit:
                    await self._saved(call, commit)
                elif not await snapshot.saved():
                    raise Conflict
                return reply
            except Exception as failure:
                call.receipt = None  # There is no reply to lose.
                if not isinstance(failure, Conflict):
                    raise
            if commit and await self._in_journal(commit):  # A redelivery, from before a restart.
                return Reply(lines(prose("That is already done. `/history` shows it.")), private=True)
        raise Unavailable

    def note_lost(self, call: Call, reply: Reply) -> None:
        if call.receipt:
            self._lost.add(call, call.receipt, reply, self.clock())

    def note_delivered(self, call: Call) -> None:
        """Even a reply that was given up for lost may arrive after all."""
        if call.receipt:
            self._lost.remove(call, call.receipt.entry)
            if call.receipt.marked:
                self.store.writer.note_answered(call.receipt.entry)

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await self.store.close()

    async def _under_lock(self, call: Call, body: Work, *, alone: bool) -> tuple[Reply, Snapshot, Commit | None]:
        """The lock is let go with the commit still on its way. `alone` first waits for those of earlier commands."""
        await self._locks.acquire(call.server)
        worked = 0.0
        try:
            snapshot = await self.store.snapshot(call.server)
            if alone and not await snapshot.saved():
                snapshot = await self.store.load(call.server)
            started = self._work_clock.read()
            reply, commit = await self._run_once(call, snapshot, body)
            worked = self._work_clock.read() - started
            if commit:
                if call.answerable and not await call.answerable():
                    raise Refusal("That took too long, so nothing was changed. Try again.")
                self.store.commit(commit, call.arrived)
            return reply, snapshot, commit
        finally:
            self._locks.release(call.server, worked)

    async def _saved(self, call: Call, commit: Commit) -> None:
        try:
            await commit.saved()
        except Uncertain:
            landed = False
            with suppress(Unavailable):
                landed = await self._in_journal(commit)
            if not landed:
                raise
        if commit.erasure:
            with suppress(TimeoutError):
                async with asyncio.timeout(call.arrived + _ERASING_SECONDS - time.monotonic()):
                    await self.store.eraser.finish(call.server)

    async def _in_journal(self, commit: Commit) -> bool:
        if commit.entry is None:
            return False
        # A blank snapshot, since the commit's own has been abandoned.
        journal = Journal(self.store.reader, Snapshot(commit.snapshot.server), commit.entry.campaign, known={})
        return await journal.entry(commit.entry.id) is not None

    async def _run_once(self, call: Call, snapshot: Snapshot, body: Work) -> tuple[Reply, Commit | None]:
        """Runs the command, unless it repeats one whose reply was lost. What it means shows only once it has run."""
        table = self._table(call, snapshot)
        waiting: list[LostReply] = []
        if call.command or call.press:
            waiting = self._lost.of(call, table.now)
        for lost in waiting:
            same_words = lost.digests & lost_replies.as_typed(call, lost_replies.gist_of(table))
            if same_words and (done := await self._recall(call, snapshot, lost)):
                return done
        reply, commit = await self._run(table, snapshot, body)
        if not (call.answerable and commit and commit.entry and commit.entry.summary):
            return reply, commit
        entry = commit.entry
        gist = lost_replies.gist_of(table, entry.summary)
        for lost in waiting:
            if lost.digests & lost_replies.as_meant(call, gist):
                # These words may leave unsaid what the first ones named.
                retyped = lost._replace(receipt=lost.receipt._replace(defaults=table.defaults))
                if done := await self._recall(call, snapshot, retyped):
                    return done
        # A roll that changed nothing can be made again after a restart, so its entry needs no mark.
        call.receipt = Receipt(entry.id, entry.at, gist, table.defaults, marked=bool(entry.details.changes))
        if call.receipt.marked:
            commit.unanswered = lost_replies.mark_of(call, call.receipt)
        return reply, commit

    async def _recall(self, call: Call, snapshot: Snapshot, lost: LostReply) -> tuple[Reply, Commit | None] | None:
        """Once this reply has arrived the command is no longer lost, so a third try applies afresh."""
        table = self._table(call, snapshot)
        reply = await lost_replies.recall(table, lost, erased_at=snapshot.erased_at)
        if reply is None:
            self._lost.remove(call, lost.receipt.entry)
            return None
        call.receipt = lost.receipt._replace(digests=lost.digests)
        self._set_off(table, reply)
        return reply, finish(table, reply, snapshot)

    async def _run(self, table: Table, snapshot: Snapshot, body: Work) -> tuple[Reply, Commit | None]:
        try:
            reply = body(table)
            if not isinstance(reply, Reply):
                reply = await reply
            table.check_faces()
            self._set_off(table, reply)
        except Refusal as refusal:
            reply, table = refusal_reply(_real_cause(table, refusal)), self._table(table.call, snapshot)
            if isinstance(refusal, RichRefusal):
                reply.buttons = [*reply.buttons, *(table.offer(*offer) for offer in refusal.offers)]
        return reply, finish(table, reply, snapshot)

    def _set_off(self, table: Table, reply: Reply) -> None:
        """The aftereffects of a change. They have the bot's dice, since typed faces were for the command alone."""
        if (table.records.pending or table.entry.owes_card) and not reply.form:
            source, table.dice.source = table.dice.source, self.dice
            for aftereffect in self.library.aftereffects:
                aftereffect(table, reply)
            table.dice.source = source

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


def system_dice() -> Dice:
    """Dice from the operating system's randomness, which is fetched in bulk: asking costs more than a roll."""
    return FairDice(io.BufferedReader(_SystemEntropy()).read)


class _SystemEntropy(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        buffer[:] = os.urandom(len(buffer))
        return len(buffer)
