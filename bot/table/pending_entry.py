"""What a command leaves for its journal entry."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.replies.text import Name
from bot.replies.walk import people_in
from bot.storage.entry import Entry, Offer, Visibility
from bot.table.call import Rank


@dataclass(slots=True)
class PendingEntry:
    channel: int | None
    """Where it counts as having appeared."""
    visibility: Visibility | None = None
    """None leaves it to follow the reply."""
    required: Rank = Rank.PLAYER
    listed: list[Name] = field(default_factory=list)
    """Characters in whose history it belongs, besides those that its summary names."""
    offers: list[Offer] = field(default_factory=list)
    amended: dict[int, Entry] = field(default_factory=dict)
    undoable: bool = True
    offers_undo: bool = True
    """False leaves the Undo button off the reply. `/undo` still takes the change back."""
    reverses: Collection[str] = ()
    """For an undo or a redo, the subjects whose change it takes back."""

    rolled: str | None = None
    """A `/roll` as typed, to suggest again. Set even if it threw no dice."""
    counts: dict[str, int] = field(default_factory=dict)
    by_dice: bool = False
    """Dice decided this change, even if it threw none itself."""
    by_hand: bool = False
    hidden_dice: bool = False
    """The reply keeps its dice from the players, so statistics must too."""

    forgotten: int | None = None
    erases_campaign: int | None = None
    """Every record and entry of this campaign goes. The command itself drops what the whole server keeps of it."""
    erases_server: bool = False

    def continues(self, entry: Entry) -> None:
        """Put this entry in the same characters' history as an earlier one."""
        self.listed += [it for it in people_in(entry.summary) if isinstance(it, Name)]
