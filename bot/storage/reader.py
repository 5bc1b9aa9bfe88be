"""Queries, each on a connection of its own."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.errors import Unavailable, cause

log = logging.getLogger(__name__)


class Reader:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def rows(
        self, query: Select[*tuple[Any, ...]], values: Mapping[str, object], *, again: bool = True
    ) -> Sequence[Any]:
        try:
            async with self._engine.connect() as connection:
                return (await connection.execute(query, values)).all()
        except (SQLAlchemyError, OSError) as error:
            # A pooled connection may have died while it lay idle.
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return await self.rows(query, values, again=False)
            log.warning("The database could not be read: %s", cause(error))
            raise Unavailable from error
