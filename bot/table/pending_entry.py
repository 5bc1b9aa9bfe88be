"""What a command leaves for its journal entry."""

from dataclasses import dataclass, field

from bot.storage.entry import Entry, Offer, Visibility
from bot.table.call import Rank
from bot.table.records import AnyCharacter


@dataclass(slots=True)
class Draft:
    visibility: Visibility = "public"
    required: Rank = Rank.PLAYER
    named: dict[str, AnyCharacter] = field(default_factory=dict)
    subjects: dict[str, None] = field(default_factory=dict)
    traces: list[str] = field(default_factory=list)
    """Taken over from an earlier entry whose words this one repeats."""
    offers: list[Offer] = field(default_factory=list)
    amended: dict[int, Entry] = field(default_factory=dict)
    undoable: bool = True

    rolled: str | None = None
    """A `/roll` as typed, to suggest again. Set even if it threw no dice."""
    counts: dict[str, int] = field(default_factory=dict)
    by_dice: bool = False
    """Dice decided this change, even if it threw none itself."""
    by_hand: bool = False
    hidden_dice: bool = False
    """The reply keeps its dice from the players, so statistics must too."""

    forgotten: tuple[str, ...] = ()
    erases_server: bool = False

    def continues(self, entry: Entry) -> None:
        """Put this entry in the same characters' history as an earlier one."""
        self.subjects |= dict.fromkeys(entry.subjects)
