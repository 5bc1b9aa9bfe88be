"""A campaign's records as one command sees them: its own changes over what was last committed."""

from collections.abc import Mapping
from typing import Any, TypeVar

from bot.storage.snapshot import Place, Snapshot
from bot.table.records.base import Record

R = TypeVar("R", bound=Record)

FIRST_CAMPAIGN = 0
_NONE: Mapping[str, Any] = {}


class PendingRecords:
    __slots__ = ("_campaign", "_snapshot", "pending")

    def __init__(self, snapshot: Snapshot, campaign: int = FIRST_CAMPAIGN) -> None:
        self._snapshot, self._campaign = snapshot, campaign
        self.pending: dict[Place, Any] = {}
        """None for a record that is dropped."""

    def of_campaign(self, campaign: int) -> "PendingRecords":
        """Another campaign's records, whose changes join these. It is for the few commands that span a server."""
        other = PendingRecords(self._snapshot, campaign)
        other.pending = self.pending
        return other

    def get(self, kind: type[R], key: str) -> R | None:
        campaign = FIRST_CAMPAIGN if kind.SERVER_WIDE else self._campaign
        if self.pending and (campaign, kind.KIND, key) in self.pending:
            return self.pending[campaign, kind.KIND, key]  # type: ignore[no-any-return]
        return self._snapshot.records.get((campaign, kind.KIND), _NONE).get(key)

    def all(self, kind: type[R]) -> Mapping[str, R]:
        shelf = self._shelf(kind)
        committed = self._snapshot.records.get(shelf, _NONE)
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
        return FIRST_CAMPAIGN if kind.SERVER_WIDE else self._campaign, kind.KIND
