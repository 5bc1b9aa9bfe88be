"""The one writer. It commits whatever is waiting in a single transaction, so many commands share one sync to disk."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import TypeAlias

from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.commit import Commit, save
from bot.storage.errors import Conflict, Unavailable, Uncertain, cause

log = logging.getLogger(__name__)

Waiting: TypeAlias = tuple[Commit, asyncio.Future[None]]


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._turn = asyncio.Lock()
        self._waiting: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None
        self._failed_at = float("-inf")
        """When, by the monotonic clock, the database last proved unavailable."""

    def write(self, commit: Commit, asked_at: float) -> asyncio.Future[None]:
        """Resolves once the commit is on disk."""
        if asked_at < self._failed_at:  # It has already waited through one failure.
            raise Unavailable
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, done))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return done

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

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which would go on holding what was erased."""
        if self._engine.dialect.name == "sqlite":
            with suppress(Unavailable):
                async with self.transaction() as connection:
                    await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def refuse_more(self) -> None:
        """For a stop that cannot wait: whatever is not already being written fails now."""
        self._failed_at = float("inf")
        self._fail_waiting()

    def _fail_waiting(self) -> None:
        _settle(self._waiting, Unavailable())
        self._waiting = []

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await self._hang_up()

    async def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError, OSError):
                await connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            if failure := await self._attempt(batch):
                await self._retry_singly(batch, failure)
        self._draining = None

    async def _attempt(self, batch: Sequence[Waiting]) -> Exception | None:
        try:
            async with self.transaction() as connection:
                await connection.run_sync(save, [commit for commit, _ in batch])
        except Exception as error:  # noqa: BLE001 - it is raised in the command that waits
            return error
        _settle(batch, None)
        return None

    async def _retry_singly(self, batch: Sequence[Waiting], first: Exception) -> None:
        """One bad commit must not fail its neighbours. If the database is at fault, nobody waits to learn it again."""
        for place, waiting in enumerate(batch):
            failure = await self._attempt([waiting])
            if isinstance(failure, Unavailable):
                self._failed_at = max(self._failed_at, monotonic())
                _settle(batch[place:], first if isinstance(first, Uncertain) else failure)
                self._fail_waiting()
                return
            if failure:
                # After a commit that was cut off, a conflict most likely means that it landed.
                _settle([waiting], first if isinstance(first, Uncertain) else failure)


def _settle(batch: Sequence[Waiting], failure: Exception | None) -> None:
    for _, done in batch:
        if done.cancelled():
            continue
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(None)
