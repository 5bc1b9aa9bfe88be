"""What commands may ask of one server's journal."""

from typing import Any

import orjson
from sqlalchemy import Select, bindparam, or_, select

from bot.storage.entry import Change, Entry, Offer
from bot.storage.models import entries, subjects
from bot.storage.reader import Reader

_HERE = select(entries.c.body).where(entries.c.server == bindparam("server"))
_NEWEST = _HERE.order_by(entries.c.revision.desc())
_BY_ID = _HERE.where(entries.c.id == bindparam("id"))
_LAST_CHANGE = _NEWEST.where(entries.c.undoable_by == bindparam("member")).limit(1)
_MENTIONING = _NEWEST.where(
    entries.c.revision > bindparam("after"),
    entries.c.undoable_by.is_not(None),
    entries.c.body.contains(bindparam("text")),
).limit(20)
_VISIBLE = or_(
    entries.c.visibility == "public",
    (entries.c.visibility != "npc") & (entries.c.member == bindparam("member")),
    entries.c.visibility.is_not(None) & bindparam("gm"),
)
_HISTORY = _NEWEST.where(entries.c.revision < bindparam("before"), _VISIBLE).limit(bindparam("most"))
_HISTORY_OF = (
    _HERE.join(subjects)
    .where(subjects.c.character == bindparam("character"), subjects.c.revision < bindparam("before"), _VISIBLE)
    .order_by(subjects.c.revision.desc())
    .limit(bindparam("most"))
)


class Journal:
    __slots__ = ("_reader", "_server")

    def __init__(self, reader: Reader, server: int) -> None:
        self._reader, self._server = reader, server

    async def entry(self, entry_id: int) -> Entry | None:
        return next(iter(await self._find(_BY_ID, id=entry_id)), None)

    async def last_change(self, member: int) -> Entry | None:
        """The member's newest change that has not been undone."""
        return next(iter(await self._find(_LAST_CHANGE, member=member)), None)

    async def change_since(self, entry: Entry, change: Change) -> Entry | None:
        """The newest standing change to the same record."""
        text = f'"kind":"{change.kind}","key":{orjson.dumps(change.key).decode()}'.partition("\\")[0]
        later = await self._find(_MENTIONING, after=entry.revision, text=text)
        same = (other for other in later for it in other.changes if (it.kind, it.key) == (change.kind, change.key))
        return next(same, None)

    async def history(self, member: int, *, gm: bool, character: str | None, before: int, most: int) -> list[Entry]:
        """What this member may see from before a revision, newest first."""
        query = _HISTORY_OF if character else _HISTORY
        return await self._find(query, member=member, gm=gm, character=character, before=before, most=most)

    async def _find(self, query: Select[*tuple[Any, ...]], **values: object) -> list[Entry]:
        return [_read(body) for (body,) in await self._reader.rows(query, {"server": self._server, **values})]


def _read(body: str) -> Entry:
    fields = orjson.loads(body)
    fields["changes"] = [Change(**change) for change in fields["changes"]]
    fields["offers"] = [Offer(**offer) for offer in fields["offers"]]
    return Entry(**fields)
