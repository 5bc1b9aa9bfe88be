"""The one writer. It commits whatever is waiting in a single transaction, so many commands share one sync to disk."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from time import monotonic

from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.commit import Commit, save
from bot.storage.errors import Conflict, Unavailable, Uncertain, cause

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._turn = asyncio.Lock()
        self._waiting: list[Commit] = []
        self._answered: list[int] = []
        self._draining: asyncio.Task[None] | None = None
        self._failed_at = float("-inf")
        """When, by the monotonic clock, the database last proved unavailable."""

    def write(self, commit: Commit, asked_at: float) -> None:
        """Queues the commit, whose `saved` tells how it went."""
        if asked_at < self._failed_at:  # It has already waited through one failure.
            raise Unavailable
        self._waiting.append(commit)
        self._start()

    def note_answered(self, entry_id: int) -> None:
        """The entry's reply has arrived. Nobody waits for this to be saved."""
        self._answered.append(entry_id)
        self._start()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Upkeep writes here too, so that commands queue behind it and never find the database locked."""
        async with self._turn:
            committing = False
            try:
                connection = self._connection = self._connection or await self._engine.connect()
                async with connection.begin():
                    yield connection
                    committing = True
            except IntegrityError as error:
                raise Conflict from error
            except (SQLAlchemyError, OSError) as error:
                log.warning("The database could not be written: %s", cause(error))
                await self._hang_up()
                cut_off = not isinstance(error, DBAPIError) or error.connection_invalidated
                raise (Uncertain if committing and cut_off else Unavailable) from error

    def idle(self) -> asyncio.Lock:
        """No transaction is under way for as long as this is held."""
        return self._turn

    def refuse_more(self) -> None:
        """For a stop that cannot wait: whatever is not already being written fails now."""
        self._failed_at = float("inf")
        self._fail_waiting()

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await self._hang_up()

    def _start(self) -> None:
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())

    def _fail_waiting(self) -> None:
        _settle(self._waiting, Unavailable())
        self._waiting = []

    async def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError, OSError):
                await connection.close()

    async def _drain(self) -> None:
        while self._waiting or self._answered:
            batch, answered, self._waiting, self._answered = self._waiting, self._answered, [], []
            if failure := await self._attempt(batch, answered):
                await self._retry_singly(batch, failure)
                if batch and not isinstance(failure, Unavailable):
                    self._answered += answered
        self._draining = None

    async def _attempt(self, batch: Sequence[Commit], answered: Sequence[int] = ()) -> Exception | None:
        if any(commit.snapshot.abandoned for commit in batch):  # It builds on a commit that failed.
            return Conflict()
        try:
            async with self.transaction() as connection:
                await connection.run_sync(save, batch, answered)
        except Exception as error:  # noqa: BLE001 - it is raised in the command that waits
            return error
        _settle(batch, None)
        return None

    async def _retry_singly(self, batch: Sequence[Commit], first: Exception) -> None:
        """One bad commit must not fail its neighbours. If the database is at fault, nobody waits to learn it again."""
        for place, commit in enumerate(batch):
            failure = await self._attempt([commit])
            if isinstance(failure, Unavailable):
                self._failed_at = max(self._failed_at, monotonic())
                _settle(batch[place:], first if isinstance(first, Uncertain) else failure)
                self._fail_waiting()
                return
            if failure:
                # After a commit that was cut off, a conflict most likely means that it landed.
                _settle([commit], first if isinstance(first, Uncertain) else failure)


def _settle(batch: Sequence[Commit], failure: Exception | None) -> None:
    for commit in batch:
        snapshot = commit.snapshot
        if failure:
            commit.failure, snapshot.abandoned = failure, True
        if snapshot.saving is commit.settled:
            snapshot.saving = None
        commit.settled.set()
