"""What a command has yet to save: its changes to the records, and what it leaves for its journal entry."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.replies.spans import Name
from bot.replies.walk import people_in
from bot.storage.entry import Entry, Offer, Visibility
from bot.storage.erasure.extent import Erasure
from bot.storage.snapshot import Place, Snapshot
from bot.table.call import Rank
from bot.table.records import AnyCharacter, Record

R = TypeVar("R", bound=Record)

FIRST_CAMPAIGN = 0
_NONE: Mapping[str, Any] = {}


@dataclass(slots=True)
class PendingEntry:
    """What a command leaves for its journal entry."""

    channel: int | None
    """Where it counts as having appeared."""
    visibility: Visibility | None = None
    """None leaves it to follow the reply."""
    required: Rank = Rank.PLAYER
    listed: list[Name] = field(default_factory=list)
    """Characters in whose history it belongs, besides those that its summary names."""
    offers: list[Offer] = field(default_factory=list)
    awaited: list[int] = field(default_factory=list)
    """The slots of the offers that wait for someone in particular."""
    amended: dict[int, Entry] = field(default_factory=dict)
    undoable: bool = True
    reverses: int | None = None
    """For an undo or a redo, the entry that it undoes or redoes."""
    quotes: int | None = None
    """The member whose words its summary repeats."""
    taken_back: Collection[str] = ()
    """The subjects whose change it takes back."""

    follows: list[int] = field(default_factory=list)
    """Set by `follow_from`."""
    used_offers: list[tuple[int, int]] = field(default_factory=list)
    """Set by `Scope.use_offer`."""
    undoable_for: list[str] = field(default_factory=list)
    """Set by `let_player_undo`."""

    rolled: str | None = None
    """A `/roll` as typed, to suggest again. Set even if it threw no dice."""
    counts: dict[str, int] = field(default_factory=dict)
    by_dice: bool = False
    """Dice decided this change, even if it threw none itself."""
    by_hand: bool = False
    hidden_dice: bool = False
    """The reply keeps its dice from the players, so statistics must too."""

    party: Sequence[AnyCharacter] = ()
    """Those whom the command took in by the word `party`."""
    meaning: object = None
    """What the options came to, for a command whose repeat the characters that it names would not give away."""
    owes_card: bool = False
    """It recalls a lost reply, with which this turn's card was lost too."""
    erasure: Erasure | None = None
    """What is to go for good. A command that erases a member or a campaign drops the server-wide records itself."""

    def continues(self, entry: Entry) -> None:
        """Puts this entry in the same characters' history as an earlier one."""
        self.listed += [person for person in people_in(entry.summary) if isinstance(person, Name)]

    def follow_from(self, entry: Entry) -> None:
        """Makes this entry a consequence of an earlier one, as an Apply is of its attack.

        The earlier one cannot be undone while this one's change stands, nor this one redone without it.
        """
        self.follows.append(entry.id)

    def let_player_undo(self, character: AnyCharacter) -> None:
        """Lets the character's player undo this entry alone, whoever made it and whatever the dice decided."""
        self.undoable_for.append(character.id)


class PendingRecords:
    """A campaign's records as one command sees them: its own changes over what was last committed."""

    __slots__ = ("_campaign", "_snapshot", "pending")

    def __init__(self, snapshot: Snapshot, campaign: int = FIRST_CAMPAIGN) -> None:
        self._snapshot, self._campaign = snapshot, campaign
        self.pending: dict[Place, Any] = {}
        """None for a record that is dropped."""

    def of_campaign(self, campaign: int) -> "PendingRecords":
        """Another campaign's records, whose changes join these. It is for the few commands that span a server."""
        if campaign == self._campaign:
            return self
        other = PendingRecords(self._snapshot, campaign)
        other.pending = self.pending
        return other

    def get(self, kind: type[R], key: str) -> R | None:
        campaign = FIRST_CAMPAIGN if kind.SERVER_WIDE else self._campaign
        if self.pending and (campaign, kind.KIND, key) in self.pending:
            return self.pending[campaign, kind.KIND, key]  # type: ignore[no-any-return]
        return self._snapshot.records.get((campaign, kind.KIND), _NONE).get(key)

    def several(self, kind: type[R], keys: Iterable[str]) -> list[R]:
        """Those that exist, in the order of the keys."""
        if self.pending:
            return [record for key in keys if (record := self.get(kind, key))]
        return list(filter(None, map(self.all(kind).get, keys)))

    def get_or_blank(self, kind: type[R], key: str) -> R:
        """For a kind whose every field has a default."""
        return self.get(kind, key) or kind(key)

    def before(self, kind: type[R], key: str) -> R | None:
        """The record as this command found it."""
        return self._snapshot.records.get(self._shelf(kind), _NONE).get(key)

    def edited(self, kind: type[R]) -> list[tuple[R, R]]:
        """The records of this kind that the command has replaced, each as it was and as it is."""
        pairs = ((self.committed(place), now) for place, now in self.pending.items() if isinstance(now, kind))
        return [(was, now) for was, now in pairs if isinstance(was, kind)]

    def all(self, kind: type[R]) -> Mapping[str, R]:
        shelf = self._shelf(kind)
        committed = self._snapshot.records.get(shelf, _NONE)
        if not self.pending:
            return committed
        changed = {place[2]: record for place, record in self.pending.items() if place[:2] == shelf}
        if not changed:
            return committed
        return {key: record for key, record in {**committed, **changed}.items() if record}

    def put(self, record: Record) -> None:
        self.pending[*self._shelf(type(record)), record.id] = record

    def drop(self, kind: type[Record], key: str) -> None:
        self.pending[*self._shelf(kind), key] = None

    def committed(self, place: Place) -> Record | None:
        campaign, kind, key = place
        return self._snapshot.records.get((campaign, kind), _NONE).get(key)

    def _shelf(self, kind: type[Record]) -> tuple[int, str]:
        if kind.SERVER_WIDE:
            return FIRST_CAMPAIGN, kind.KIND
        return self._campaign, kind.KIND
