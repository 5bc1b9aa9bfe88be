"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum

from bot.storage.commit import ServerKind


class Rank(IntEnum):
    PLAYER = 0
    GM = 1
    MANAGER = 2
    """Has Manage Server, and so is a GM too."""


@dataclass(slots=True)
class Call:
    """One command, press or request for suggestions, from either front end."""

    id: int
    server: int
    kind: ServerKind
    channel: int
    parent: int | None
    """The channel that a thread hangs from."""
    member: int
    manages: bool
    has_role: Callable[[int], bool]
    arrived: float
    """By the monotonic clock."""
    typed: object = None
    """What was asked, in a form whose `repr` is the same when it is typed again."""
    file_limit: int = 10 << 20
    answerable: Callable[[], Awaitable[bool]] | None = None
    """Asked just before the commit: a command that can no longer be answered changes nothing."""
    committed: bool = False


@dataclass(frozen=True)
class Upload:
    size: int
    content: bytes
    """Empty if the file was too large to fetch."""
