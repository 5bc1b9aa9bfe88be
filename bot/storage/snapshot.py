"""A server's records in memory."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from bot.storage.erasure import Erasure

Place: TypeAlias = tuple[int, str, str]
"""The campaign, kind and key of a record or a row."""

SET_ASIDE = "set-aside"
"""The kind of a row that could not be read, once another has needed its place."""


@dataclass(slots=True)
class Snapshot:
    """A server's records as its latest commit left them. Nothing read here may be shown before `saved` returns."""

    server: int
    revision: int = 0
    records: dict[tuple[int, str], dict[str, Any]] = field(default_factory=dict)
    """By campaign and kind, and then by key."""
    unreadable: dict[Place, str] = field(default_factory=dict)
    """The bodies of rows that were set aside."""
    erasures: tuple[Erasure, ...] = ()
    """Those that have yet to reach the whole journal."""
    erased_at: int | None = None
    """When the latest erasure began."""
    counting_down: bool = False
    """The bot was removed from this server, which will be erased unless it commits again."""
    size: int = 0
    """Roughly the bytes of memory that it takes."""
    saving: asyncio.Event | None = None
    """While its latest commit is on the way to disk."""
    abandoned: bool = False
    """It holds a change that was not saved."""

    async def saved(self) -> bool:
        """Whether all that it holds now has reached the disk."""
        if self.saving:
            await self.saving.wait()
        return not self.abandoned
