"""Queries, each on a connection of its own."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.erasure import Erasure
from bot.storage.errors import Conflict, Unavailable, cause
from bot.storage.snapshot import Snapshot

log = logging.getLogger(__name__)


class Reader:
    def __init__(self, engine: AsyncEngine, snapshot: Snapshot | None = None) -> None:
        self._engine, self._snapshot = engine, snapshot

    def beside(self, snapshot: Snapshot) -> "Reader":
        """A reader that waits for the database to catch up with the snapshot."""
        return Reader(self._engine, snapshot)

    @property
    def erasures(self) -> Sequence[Erasure]:
        return self._snapshot.erasures if self._snapshot else ()

    async def rows(
        self, query: Select[*tuple[Any, ...]], values: Mapping[str, object], *, again: bool = True
    ) -> Sequence[Any]:
        if self._snapshot and not await self._snapshot.saved():
            raise Conflict
        try:
            async with self._engine.connect() as connection:
                return (await connection.execute(query, values)).all()
        except (SQLAlchemyError, OSError) as error:
            # A pooled connection may have died while it lay idle.
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return await self.rows(query, values, again=False)
            log.warning("The database could not be read: %s", cause(error))
            raise Unavailable from error
