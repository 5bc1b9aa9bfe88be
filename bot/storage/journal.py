"""What commands may ask of one campaign's journal."""

import logging
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Select, bindparam, null, or_, select

from bot.replies.text import Text
from bot.storage.entry import Details, Entry
from bot.storage.models import entries, subjects
from bot.storage.reader import Reader

log = logging.getLogger(__name__)

_SUMMARY, _DETAILS = msgspec.json.Decoder(Text), msgspec.json.Decoder(Details)
_COLUMNS = [entries.c[name] for name in Entry.__struct_fields__ if name != "details"]
_HERE = (entries.c.server == bindparam("server")) & (entries.c.campaign == bindparam("campaign"))
_WHOLE = select(*_COLUMNS, entries.c.body).where(_HERE)
_LISTED = select(*_COLUMNS, null()).where(_HERE)

_BY_ID = _WHOLE.where(entries.c.id == bindparam("id"))
_LAST_CHANGE = _WHOLE.where(entries.c.undoable_by == bindparam("member")).order_by(entries.c.revision.desc()).limit(1)

_changed, _later, _later_entry = subjects.alias(), subjects.alias(), entries.alias()
_IN_THE_WAY = (
    select(_later.c.entry)
    .join_from(_changed, _later, (_later.c.server == _changed.c.server) & (_later.c.key == _changed.c.key))
    .join(_later_entry, _later_entry.c.id == _later.c.entry)
    .where(
        _changed.c.entry == bindparam("id"),
        _changed.c.change.is_not(None),
        _later.c.revision > _changed.c.revision,
        or_(_later.c.change == "lasting", (_later.c.change == "undoable") & ~_later_entry.c.undone),
    )
    .order_by(_later.c.revision.desc())
    .limit(1)
)


class Journal:
    """Where a method takes `seen`, that is `visibility.entries_seen` for whoever asks."""

    __slots__ = ("_place", "_reader")

    def __init__(self, reader: Reader, server: int, campaign: int) -> None:
        self._reader, self._place = reader, {"server": server, "campaign": campaign}

    async def entry(self, entry_id: int) -> Entry | None:
        return await self._first(_BY_ID, id=entry_id)

    async def last_change(self, member: int) -> Entry | None:
        """The member's newest change that has not been undone."""
        return await self._first(_LAST_CHANGE, member=member)

    async def change_since(self, entry_id: int) -> int | None:
        """The id of the newest later entry that changed one of the same records, and still stands."""
        rows = await self._reader.rows(_IN_THE_WAY, {"id": entry_id})
        return rows[0].entry if rows else None

    async def listing_of(self, entry_id: int, seen: ColumnElement[bool]) -> Entry | None:
        return await self._first(_LISTED.where(entries.c.id == entry_id, seen))

    async def history(self, seen: ColumnElement[bool], *, character: str, before: int, most: int) -> list[Entry]:
        """A listing from before a revision, newest first. An empty `character` stands for everyone."""
        query, revision = _LISTED.where(entries.c.summary.is_not(None), seen), entries.c.revision
        if character:
            own = subjects.alias()
            query = query.join(own).where(own.c.server == bindparam("server"), own.c.key == character, own.c.listed)
            revision = own.c.revision
        return await self._find(query.where(revision < before).order_by(revision.desc()).limit(most))

    async def _first(self, query: Select[*tuple[Any, ...]], **values: object) -> Entry | None:
        found = await self._find(query, **values)
        return found[0] if found else None

    async def _find(self, query: Select[*tuple[Any, ...]], **values: object) -> list[Entry]:
        rows = await self._reader.rows(query, self._place | values)
        return [entry for entry in map(_read, rows) if entry]


def _read(row: Sequence[Any]) -> Entry | None:
    *columns, summary, body = row
    try:
        fields: list[Any] = [*columns, _SUMMARY.decode(summary or '""'), _DETAILS.decode(body or "{}")]
    except msgspec.DecodeError as error:
        log.warning("Journal entry %x cannot be read, and is passed over: %s", row[0], error)
        return None
    return Entry(*fields)
