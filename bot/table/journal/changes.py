"""What the journal keeps of a change to a record, and taking such a change back."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from bot.storage.entry import Change, Created, Deleted, Edit, Edited
from bot.storage.snapshot import Place
from bot.table.codec import Codec
from bot.table.records import Record


class Diverged(Exception):
    """The record is not as the change left it."""


def change_of(codec: Codec, place: Place, before: Record | None, after: Record | None) -> Change:
    if before is None:
        if after and after.PERSONAL:
            return Created(*place, msgspec.to_builtins(codec.rows(after)))
        return Created(*place)
    if after is None:
        return Deleted(*place, msgspec.Raw(msgspec.json.encode(codec.rows(before))))
    was, now = msgspec.to_builtins([codec.rows(before, after), codec.rows(after, before)])
    return Edited(*place, tuple(_edits((), was, now)))


def as_before(codec: Codec, change: Change, record: Record | None) -> Record | None:
    """The record as it was before the change. `record` is how it stands now."""
    if (record is None) != isinstance(change, Deleted):
        raise Diverged
    try:
        if isinstance(change, Deleted):
            return codec.record(change.kind, change.key, msgspec.json.decode(change.rows))
        if isinstance(change, Created) and change.rows and codec.record(change.kind, change.key, change.rows) != record:
            raise Diverged
        if isinstance(change, Created) or record is None:
            return None
        if _edited(codec, record, ((edit.path, edit.after) for edit in change.edits)) != record:
            raise Diverged
        return _edited(codec, record, ((edit.path, edit.before) for edit in change.edits))
    except (ValueError, LookupError, TypeError):
        raise Diverged from None


def _edits(path: tuple[str | int, ...], before: Any, after: Any) -> Iterator[Edit]:
    """Goes down as far as both sides are built alike."""
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        steps: Iterable[Any] = before
    elif isinstance(before, tuple | list) and isinstance(after, tuple | list) and len(before) == len(after):
        steps = range(len(before))
    else:
        yield Edit(path, before, after)
        return
    for step in steps:
        if before[step] != after[step]:
            yield from _edits((*path, step), before[step], after[step])


def _edited(codec: Codec, record: Record, values: Iterable[tuple[tuple[str | int, ...], Any]]) -> Record:
    rows = msgspec.json.decode(msgspec.json.encode(codec.rows(record)))
    for path, value in values:
        holder = rows
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = value
    return codec.record(record.KIND, record.id, rows)
