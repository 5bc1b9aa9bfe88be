"""One line of the journal: who did what, the dice, and each record before and after."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Visibility: TypeAlias = Literal["public", "secret", "gm", "private", "npc"]
"""`secret`, `gm` and `private` are for the member and GMs; `npc` is for GMs alone."""


@dataclass(frozen=True)
class Change:
    """`before` and `after` are records on the way in, plain JSON on the way out, and None where there was none."""

    kind: str
    key: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Offer:
    """What a button needs in order to work after a restart."""

    action: str
    data: Any
    used: bool = False


@dataclass
class Entry:
    id: int
    """The interaction's id. SQLite reuses row ids, so an old button could otherwise point at another entry."""
    revision: int
    at: int
    member: int
    visibility: Visibility
    summary: str = ""
    """One line of Markdown for the history, which skips an entry that has none."""
    rank: int = 0
    """What it took to do this, and so to undo it."""
    subjects: Sequence[str] = ()
    """The characters in whose history it belongs."""
    traces: Sequence[str] = ()
    """Every character that it names, and their owners: what an erasure looks for."""
    dice: Sequence[Any] = ()
    by_dice: bool = False
    by_hand: bool = False
    changes: Sequence[Change] = ()
    offers: Sequence[Offer] = ()
    undone: bool = False
