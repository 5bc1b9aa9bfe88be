"""What passes between a command and the store: its server's records in memory, and what it saves."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from sqlalchemy import ColumnElement

from bot.storage.entry import Entry, Subject

ServerKind: TypeAlias = Literal["guild", "outside", "terminal"]
"""`outside` is one person's rolls in direct messages, or wherever else the bot is not a member."""
OUTSIDE_SECONDS = 24 * 60 * 60

Place: TypeAlias = tuple[int, str, str]
"""The campaign, kind and key of a record or a row."""

SET_ASIDE = "set-aside"
"""The kind of a row that could not be read, once another has needed its place."""


class Redaction(Protocol):
    """What the writer and the journal's readers need of an Erasure. They come before `erasure/`, which uses both."""

    @property
    def row(self) -> dict[str, object]: ...

    @property
    def hidden(self) -> ColumnElement[bool]: ...

    def remainder(self, entry: Entry) -> Entry: ...


@dataclass(slots=True)
class Snapshot:
    """A server's records as its latest commit left them. Nothing read here may be shown before `saved` returns."""

    server: int
    revision: int = 0
    records: dict[tuple[int, str], dict[str, Any]] = field(default_factory=dict)
    """By campaign and kind, and then by key."""
    unreadable: dict[Place, str] = field(default_factory=dict)
    """The bodies of rows that were set aside."""
    erasures: tuple[Redaction, ...] = ()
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


@dataclass(slots=True)
class Commit:
    """All that one command saves, and how the saving went."""

    snapshot: Snapshot
    kind: ServerKind
    at: int
    records: Mapping[Place, Any]
    """For the cache. None deletes."""
    rows: Mapping[Place, str | None]
    """The same, as JSON for the database."""
    entry: Entry | None = None
    subjects: Sequence[Subject] = ()
    amended: Sequence[Entry] = ()
    erasure: Redaction | None = None
    """One that begins with this commit."""
    unanswered: str | None = None
    """What the command meant, to be kept with its entry until its reply has arrived."""

    revision: int = 0
    """The server's once this is saved. The store fills it in."""
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    failure: Exception | None = None

    @property
    def expires(self) -> int | None:
        """When the server is erased, unless it is used again."""
        if self.kind == "outside":
            return self.at + OUTSIDE_SECONDS
        return None

    async def saved(self) -> None:
        await self.settled.wait()
        if self.failure:
            raise self.failure
