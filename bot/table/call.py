"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from bot.replies.reply import Body
from bot.replies.spans import Text
from bot.storage.snapshot import ServerKind


class Rank(IntEnum):
    PLAYER = 0
    GM = 1
    MANAGER = 2
    """Has Manage Server, and so is a GM too."""


class Press(NamedTuple):
    """The use of a button, a menu or a form."""

    id: str
    answers: Sequence[str] | None = None
    """What a form's fields held. None for a button or a menu."""
    chosen: Sequence[str] = ()
    """The values of a menu's choices."""
    private: bool = False
    """Whether the message that it is on is."""
    campaign: int = 0
    """Where the control was made."""

    @classmethod
    def of(cls, control_id: str, **details: Any) -> "Press":
        """From an id as `in_campaign` left it."""
        own_id, _, campaign = control_id.partition("~")
        return cls(own_id, campaign=int(campaign or "0", 16), **details)


class Gist(NamedTuple):
    """What a command came to once it had run. With the call itself, it makes the digests."""

    playing: Sequence[str] | None
    """The member's active characters."""
    meaning: object
    summary: Text


class Receipt(NamedTuple):
    """A saved command, with the digests by which a repeat of it is known."""

    entry: int
    at: int
    digests: frozenset[str] | Gist
    """A Gist until they are needed, which for a roll whose reply arrives is never."""
    defaults: dict[str, str]
    """What it took for granted, such as who acts."""
    marked: bool = True
    """Whether its entry is marked as unanswered."""


def in_campaign(control_id: str, campaign: int) -> str:
    """A control acts in the campaign where it was made, whatever its channel plays by then."""
    return control_id if "~" in control_id else f"{control_id}~{campaign:x}"


def on_one_page(body: Body) -> list[Body]:
    return [body]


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
    command: str = ""
    """Its full name, such as `damage stun`. Empty for a press, unless that runs a command."""
    options: Mapping[str, Any] = field(default_factory=dict)
    press: Press | None = None
    file_limit: int = 10 << 20
    paginate: Callable[[Body], list[Body]] = on_one_page
    """The front end's way of breaking up a reply that it cannot show at once."""
    answerable: Callable[[], Awaitable[bool]] | None = None
    """Asked just before the commit: a command that can no longer be answered changes nothing."""
    receipt: Receipt | None = None
    """Of what its reply reports as done, and retyping must not do again."""


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    content: bytes
    """Empty if the file was too large to fetch."""
