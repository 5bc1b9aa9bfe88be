"""One line of the journal: who did what and where, the dice, and what changed."""

from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from bot.replies.reply import Button
from bot.replies.spans import Text
from engine.shape import Shape

Visibility: TypeAlias = Literal["public", "secret", "gm", "private", "npc"]
"""`secret`, `gm` and `private` are for the member and GMs; `npc` is for GMs alone."""
Standing: TypeAlias = Literal["undoable", "reversal", "lasting"]
"""An `undoable` change is in the way of undoing an earlier one while it stands, and a `lasting` one for good."""
NOBODY = 0
"""Stands in for the id of a member whose data is erased."""


class Edit(Shape, frozen=True, array_like=True):
    """One value that changed. The path starts with the kind of its row."""

    path: tuple[str | int, ...]
    before: Any
    after: Any


class _Change(Shape, frozen=True, array_like=True):
    campaign: int
    kind: str
    key: str


class Created(_Change, frozen=True, tag="created", omit_defaults=True):
    rows: Any = None
    """What a member's own record first held. Its later changes may go with another campaign's journal."""


class Edited(_Change, frozen=True, tag="edited"):
    edits: tuple[Edit, ...]


class Deleted(_Change, frozen=True, tag="deleted"):
    rows: msgspec.Raw
    """All that the record held, by kind of row. It stays JSON until it is needed: an entry may hold a thousand."""


Change: TypeAlias = Created | Edited | Deleted


class Offer(Shape, frozen=True, omit_defaults=True):
    """What a button needs in order to work after a restart."""

    action: Any
    """An Action on the way in. Plain JSON on the way out, until its handler reads it by its declared shape."""
    used: bool = False
    buttons: tuple[Button, ...] = ()
    """As they were shown, if it waits for someone in particular. They are shown again under Waiting."""


class Details(Shape, frozen=True, omit_defaults=True):
    """The part of an entry that is never searched or listed."""

    rank: int = 0
    """What it took to do this, and so to undo it."""
    dice: tuple[tuple[int, int, list[int]], ...] = ()
    """The sides, lowest face and faces of each throw."""
    by_dice: bool = False
    by_hand: bool = False
    undoable: bool = True
    changes: tuple[Change, ...] = ()
    offers: tuple[Offer, ...] = ()
    emptied: bool = False
    """It had changes, and all of them went with a member's erased data."""
    quotes: int | None = None
    """The member whose words its summary repeats, and so whose erasure takes that summary away."""
    follows: tuple[int, ...] = ()
    """The entries that it follows from. None of them can be undone while this one's change stands."""
    used_offers: tuple[tuple[int, int], ...] = ()
    """The entry and the slot of each offer that it used up. Undoing it frees them."""
    undoable_for: tuple[str, ...] = ()
    """The characters whose players may undo it alone."""


class Entry(Struct, frozen=True):
    id: int
    """The interaction's id. SQLite reuses row ids, so an old button could otherwise point at another entry."""
    campaign: int
    revision: int
    at: int
    member: int
    channel: int | None
    visibility: Visibility
    undone: bool
    summary: Text
    """One line for the history, which skips an entry that has none."""
    details: Details
    """Left empty in a listing."""
    reverses: int | None = None
    """For an undo or a redo, the entry that it undid or redid."""

    @property
    def can_be_undone(self) -> bool:
        return bool(self.details.changes or self.details.emptied) and self.details.undoable and not self.undone


class Subject(NamedTuple):
    """A character, another record or a member that an entry concerns."""

    key: str
    owner: int | None
    """Whose erasure must find the entry."""
    listed: bool = False
    """The entry belongs in this character's history."""
    change: Standing | None = None


def subject_key(change: Change) -> str:
    """A character's id is unique by itself."""
    if change.kind == "character":
        return change.key
    return f"{change.kind}:{change.campaign}:{change.key}"


def follower_key(entry_id: int) -> str:
    """The subject that an entry's followers share."""
    return f"follows:{entry_id:x}"


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
