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
    member: int
    arrived: float
    """By the monotonic clock."""
    parent: int | None = None
    """The channel that a thread hangs from."""
    manages: bool = False
    has_role: Callable[[int], bool] = frozenset[int]().__contains__
    typed: object = None
    """What was asked, in a form whose `repr` is the same when it is typed again."""
    file_limit: int = 10 << 20
    answerable: Callable[[], Awaitable[bool]] | None = None
    """Asked just before the commit: a command that can no longer be answered changes nothing."""
    unrepeatable: bool = False
    """It has committed something that retyping must not do again."""


@dataclass(frozen=True)
class Upload:
    size: int
    content: bytes
    """Empty if the file was too large to fetch."""
