"""A server's records as one command sees them: its own changes over what was last committed."""

from collections.abc import Mapping
from typing import Any, TypeVar

from bot.storage.commit import Snapshot
from bot.storage.entry import Change
from bot.table.records import KINDS, Record

R = TypeVar("R", bound=Record)

_NONE: Mapping[str, Any] = {}


class Ledger:
    __slots__ = ("_committed", "_dropped", "pending")

    def __init__(self, snapshot: Snapshot) -> None:
        self._committed = snapshot.records
        self.pending: dict[tuple[str, str], Any] = {}
        self._dropped: list[tuple[str, str]] = []

    def get(self, kind: type[R], key: str) -> R | None:
        if self.pending and (kind.KIND, key) in self.pending:
            return self.pending[kind.KIND, key]  # type: ignore[no-any-return]
        return self._committed.get(kind.KIND, _NONE).get(key)

    def all(self, kind: type[R]) -> Mapping[str, R]:
        committed = self._committed.get(kind.KIND, _NONE)
        changed = {key: record for (name, key), record in self.pending.items() if name == kind.KIND}
        return {key: record for key, record in {**committed, **changed}.items() if record} if changed else committed

    def put(self, record: Record) -> None:
        self.pending[record.KIND, record.id] = record

    def drop(self, kind: type[Record], key: str, *, undoable: bool = False) -> None:
        """`undoable` journals the loss even of bookkeeping."""
        if undoable:
            self._dropped.append((kind.KIND, key))
        self.pending[kind.KIND, key] = None

    def changes(self) -> list[Change]:
        """What would have to be undone."""
        return [
            Change(kind, key, before, after)
            for (kind, key), after in self.pending.items()
            if (KINDS[kind].JOURNALED or (kind, key) in self._dropped)
            and (before := self._committed.get(kind, _NONE).get(key)) != after
        ]
