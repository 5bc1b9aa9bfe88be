"""What commands may ask of one campaign's journal."""

import logging
from collections.abc import AsyncIterator, Sequence
from typing import Any, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, bindparam, func, null, or_, select

from bot.replies.spans import Text
from bot.storage.database import Query, Reader
from bot.storage.entry import Details, Entry
from bot.storage.errors import Conflict
from bot.storage.models import entries, subjects
from bot.storage.snapshot import Snapshot

log = logging.getLogger(__name__)

_SUMMARY, _DETAILS = msgspec.json.Decoder(Text), msgspec.json.Decoder(Details)
_COLUMNS = [entries.c[name] for name in Entry.__struct_fields__ if name != "details"]
ENTRIES = select(*_COLUMNS, entries.c.body)
_HERE = (entries.c.server == bindparam("server")) & (entries.c.campaign == bindparam("campaign"))
_WHOLE = ENTRIES.where(_HERE)
_LISTED = select(*_COLUMNS, null()).where(_HERE)

_BY_ID = _WHOLE.where(entries.c.id == bindparam("id"))
_BY_IDS = ENTRIES.where(entries.c.id.in_(bindparam("ids", expanding=True)))
"""By the ids alone: told the campaign too, SQLite would walk its whole journal to find them."""
_AT_ONCE = 20
"""Few, since one entry may hold a thousand sheets."""
_ON_SERVER = ENTRIES.where(entries.c.server == bindparam("server"), entries.c.id == bindparam("id"))
_LAST_CHANGE = _WHOLE.where(entries.c.undoable_by == bindparam("member")).order_by(entries.c.revision.desc()).limit(1)

_own, _later, _later_entry, _original = subjects.alias(), subjects.alias(), entries.alias(), entries.alias()
_LATER = (
    select(_later.c.entry)
    .join_from(_own, _later, (_later.c.server == _own.c.server) & (_later.c.key == _own.c.key))
    .where(_own.c.entry == bindparam("id"), _later.c.revision > _own.c.revision, _later.c.change.is_not(None))
    .limit(1)
)
_LATER_ON_CHANGED = _LATER.join(_later_entry, _later_entry.c.id == _later.c.entry).where(_own.c.change.is_not(None))
_IN_THE_WAY = _LATER_ON_CHANGED.where(
    or_(_later.c.change == "lasting", (_later.c.change == "undoable") & ~_later_entry.c.undone)
).order_by(_later.c.revision.desc())
_LAST_REVERSAL = _LATER_ON_CHANGED.where(_later_entry.c.reverses == _own.c.entry).order_by(_later.c.revision.desc())
_ABOUT = (
    select(subjects.c.entry)
    .join(entries)
    .where(subjects.c.server == bindparam("server"), subjects.c.key.in_(bindparam("keys", expanding=True)))
    .where(subjects.c.revision > bindparam("after"))
    .order_by(subjects.c.revision.desc())
    .limit(1)
)
_STANDING_ABOUT = _ABOUT.where(~entries.c.undone, entries.c.reverses.is_(None))
_REVERSAL_ABOUT = _ABOUT.where(entries.c.reverses.is_not(None))
# An undo and a redo of one entry cancel out, so an odd number of them leaves a difference.
_REVERSED = (
    _LATER_ON_CHANGED.with_only_columns(func.max(_later.c.entry))
    .outerjoin(_original, _original.c.id == _later_entry.c.reverses)
    .where(_later.c.change == "reversal", func.coalesce(_original.c.revision, 0) < _own.c.revision)
    .group_by(_later_entry.c.reverses)
    .having(func.count(_later.c.entry.distinct()) % 2 == 1)
)
_ONCE_OWNED = (
    select(subjects.c.key)
    .where(subjects.c.server == bindparam("server"), subjects.c.owner == bindparam("member"))
    .where(~subjects.c.key.contains(":"))
    .distinct()
    .subquery()
)
_LAST_OWNER = (
    select(_later.c.owner)
    .where(_later.c.server == bindparam("server"), _later.c.key == _ONCE_OWNED.c.key)
    .order_by(_later.c.change.is_(None), _later.c.revision.desc())
    .limit(1)
    .scalar_subquery()
)
_OWNED = select(_ONCE_OWNED).where(bindparam("member") == _LAST_OWNER)

UNANSWERED = (
    select(*entries.c["server", "member", "id", "at", "unanswered"])
    .where(entries.c.at >= bindparam("since"), entries.c.unanswered.is_not(None))
    .order_by(entries.c.at)
)
"""The entries of every server whose replies are not known to have arrived."""

KnownEntries: TypeAlias = dict[tuple[int, int], Entry]
"""What one command has read ahead, by campaign and id. Nothing else changes an entry while it holds the lock."""

NEWEST = 1 << 62
"""Later than any revision."""


class Journal:
    """Where a method takes `seen`, that is `visibility.entries_seen` for whoever asks."""

    def __init__(self, reader: Reader, snapshot: Snapshot, campaign: int, known: KnownEntries) -> None:
        self._reader, self._snapshot, self._campaign, self._known = reader, snapshot, campaign, known

    async def entry(self, entry_id: int) -> Entry | None:
        return self._known.get((self._campaign, entry_id)) or await self._first(_BY_ID, id=entry_id)

    async def read_ahead(self, entry_ids: Sequence[int]) -> None:
        """Fetches in one query a few entries that the command, or a trial of it, is about to ask for.

        The ids must come from this server's own records, since the query does not check whose they are.
        """
        for entry in await self._find(_BY_IDS, ids=entry_ids):
            self._known[entry.campaign, entry.id] = entry

    async def in_full(self, listing: Sequence[Entry]) -> AsyncIterator[Entry]:
        """The entries of a listing with their details, in its order."""
        for start in range(0, len(listing), _AT_ONCE):
            ids = [entry.id for entry in listing[start : start + _AT_ONCE]]
            for entry in sorted(await self._find(_BY_IDS, ids=ids), key=lambda found: ids.index(found.id)):
                yield entry

    async def on_server(self, entry_id: int) -> Entry | None:
        """An entry of any campaign. A command that moves its channel ends in another than it began in."""
        return await self._first(_ON_SERVER, id=entry_id)

    async def last_reversal(self, entry_id: int) -> Entry | None:
        """The newest undo or redo of an entry."""
        reversal_id = await self._entry_id(_LAST_REVERSAL, id=entry_id)
        if reversal_id is None:
            return None
        return await self.on_server(reversal_id)

    async def standing_about(self, keys: Sequence[str], after: Entry) -> int | None:
        """The id of the newest later entry that has one of these subjects, and still stands."""
        return await self._entry_id(_STANDING_ABOUT, keys=keys, after=after.revision)

    async def reversal_about(self, keys: Sequence[str], after: Entry) -> int | None:
        """The id of the newest later undo or redo that has one of these subjects."""
        return await self._entry_id(_REVERSAL_ABOUT, keys=keys, after=after.revision)

    async def last_change(self, member: int) -> Entry | None:
        """The member's newest change that has not been undone."""
        return await self._first(_LAST_CHANGE, member=member)

    async def change_since(self, entry_id: int, besides: Sequence[int] = ()) -> int | None:
        """The id of the newest later entry that changed one of the same records, and still stands."""
        return await self._entry_id(_IN_THE_WAY.where(_later.c.entry.not_in(besides)), id=entry_id)

    async def reversal_since(self, entry_id: int) -> int | None:
        """The id of a later undo or redo that left one of the same records unlike this entry knew it."""
        return await self._entry_id(_REVERSED, id=entry_id)

    async def touched_since(self, entry_id: int) -> bool:
        """Whether anything that the entry concerns has been changed since, even if that was undone."""
        return await self._entry_id(_LATER, id=entry_id) is not None

    async def characters_of(self, member: int) -> list[str]:
        """The ids of the characters that were this member's when they were last changed, in any campaign."""
        return [key for (key,) in await self._rows(_OWNED, member=member)]

    async def listing_of(self, entry_id: int, seen: ColumnElement[bool]) -> Entry | None:
        return await self._first(_LISTED.where(entries.c.id == entry_id, seen))

    async def history(self, seen: ColumnElement[bool], *, character: str, before: int, most: int) -> list[Entry]:
        """A listing from before a revision, newest first. An empty `character` stands for everyone."""
        query, revision = _LISTED.where(entries.c.summary.is_not(None), seen), entries.c.revision
        if character:
            own = subjects.alias()
            query = query.join(own).where(own.c.server == bindparam("server"), own.c.key == character, own.c.listed)
            revision = own.c.revision
        listed: list[Entry] = []
        while found := await self._find(query.where(revision < before).order_by(revision.desc()).limit(most)):
            listed += [entry for entry in found if entry.summary]  # An erasure may have just emptied some.
            if len(listed) >= most or len(found) < most:
                break
            before = found[-1].revision
        return listed[:most]

    async def _entry_id(self, query: Query, **values: object) -> int | None:
        return next((entry_id for (entry_id,) in await self._rows(query, **values)), None)

    async def _first(self, query: Query, **values: object) -> Entry | None:
        return next(iter(await self._find(query, **values)), None)

    async def _find(self, query: Query, **values: object) -> list[Entry]:
        """What an erasure has yet to reach reads as it will be left."""
        for erasure in self._snapshot.erasures:
            query = query.where(~erasure.hidden)
        found = [entry for entry in map(read_entry, await self._rows(query, **values)) if entry]
        for erasure in self._snapshot.erasures:
            found = [erasure.remainder(entry) for entry in found]
        return found

    async def _rows(self, query: Query, **values: object) -> Sequence[Any]:
        """Waits for the database to catch up with the snapshot, so that the two agree."""
        if not await self._snapshot.saved():
            raise Conflict
        return await self._reader.rows(query, {"server": self._snapshot.server, "campaign": self._campaign, **values})


def read_entry(row: Sequence[Any]) -> Entry | None:
    """From a row of `ENTRIES`."""
    *columns, summary, reverses, body = row
    try:
        fields: list[Any] = [*columns, _SUMMARY.decode(summary or '""'), _DETAILS.decode(body or "{}"), reverses]
    except msgspec.DecodeError as error:
        log.warning("Journal entry %x cannot be read, and is passed over: %s", row[0], error)
        return None
    return Entry(*fields)
