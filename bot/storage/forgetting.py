"""Taking one member's part out of a server's journal."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence

from sqlalchemy import Connection, bindparam, case, delete, exists, or_, select, tuple_, union, update

from bot.storage.commit import AMEND_ENTRY, Row, ServerKind, amendment
from bot.storage.entry import NOBODY
from bot.storage.erasure import UNATTRIBUTED, Erasure
from bot.storage.journal import ENTRIES, read_entry
from bot.storage.models import entries, erasures, records, servers, subjects
from bot.storage.reader import Reader
from bot.storage.slices import ENTRY_SIZE, slices

_WINDOW = 2000
_ORDER = (entries.c.campaign, entries.c.revision)
_DROP_SUBJECT = delete(subjects).where(subjects.c.entry == bindparam("its_id"), subjects.c.key == bindparam("its_key"))


async def concerning(reader: Reader, server: int, erasure: Erasure) -> AsyncIterator[list[int]]:
    """Slices of the ids of entries that may hold something of the member's, each campaign's newest first."""
    characters = bindparam(
        "characters", erasure.characters, expanding=True, literal_execute=True, type_=subjects.c.key.type
    )
    theirs = or_(
        entries.c.member == erasure.member,
        exists().where(
            subjects.c.entry == entries.c.id, (subjects.c.owner == erasure.member) | subjects.c.key.in_(characters)
        ),
        # A change to a fight or a campaign can hold the id of a member who is no subject of it.
        entries.c.body.contains(str(erasure.member)),
        *map(entries.c.body.contains, UNATTRIBUTED),
    )
    newest = (
        select(*_ORDER, entries.c.id, case((theirs, ENTRY_SIZE)).label("size"))
        .where(entries.c.server == server, entries.c.revision <= erasure.revision)
        .order_by(*(column.desc() for column in _ORDER))
        .limit(_WINDOW)
    )
    window = newest
    while rows := await reader.rows(window, {}):
        for ids in slices((entry, size) for _, _, entry, size in rows if size):
            yield ids
        window = newest.where(tuple_(*_ORDER) < tuple(rows[-1][:2]))


def forget(connection: Connection, server: int, erasure: Erasure, ids: Sequence[int]) -> None:
    """Rewrites these entries, and deletes those of which nothing is left."""
    # This locks out the server's commits in other processes, which could amend an entry between our read and write.
    connection.execute(update(servers).where(servers.c.id == server).values(revision=servers.c.revision))
    dropped: list[Row] = []
    others: dict[int, list[str | None]] = defaultdict(list)
    held = select(*subjects.c["entry", "key", "change"]).where(subjects.c.entry.in_(ids))
    for entry_id, key, change in connection.execute(held).all():
        if erasure.covers(key.rpartition(":")[2]):
            dropped.append({"its_id": entry_id, "its_key": key})
        else:
            others[entry_id].append(change)

    amended, standing = [], []
    for row in connection.execute(ENTRIES.where(entries.c.id.in_(ids))).all():
        if entry := read_entry(row):
            left = erasure.remainder(entry)
            in_the_way = left.member == NOBODY and any(others[entry.id])
            if in_the_way or left.summary or left.can_be_undone or any(it.action for it in left.details.offers):
                amended.append(amendment(left))
            if in_the_way and not entry.undone:
                standing.append(entry.id)

    kept = {row["its_id"] for row in amended}
    connection.execute(delete(entries).where(entries.c.id.in_(set(ids) - kept)))
    for statement, rows in ((AMEND_ENTRY, amended), (_DROP_SUBJECT, [it for it in dropped if it["its_id"] in kept])):
        if rows:
            connection.execute(statement, rows)
    theirs = update(subjects).where(subjects.c.entry.in_(kept), subjects.c.owner == erasure.member)
    connection.execute(theirs.values(owner=NOBODY))
    undoable = update(subjects).where(subjects.c.entry.in_(standing), subjects.c.change == "undoable")
    connection.execute(undoable.values(change="lasting"))


async def servers_of(reader: Reader, member: int) -> Sequence[tuple[int, ServerKind]]:
    """Every server that holds anything of the member's. It reads the whole database."""
    digits = str(member)
    holding = union(
        select(records.c.server).where(records.c.key.contains(digits) | records.c.body.contains(digits)),
        select(entries.c.server).where((entries.c.member == member) | entries.c.body.contains(digits)),
        select(subjects.c.server).where(subjects.c.owner == member),
        select(erasures.c.server).where(erasures.c.member == member),
    )
    return await reader.rows(select(*servers.c["id", "kind"]).where(servers.c.id.in_(holding)), {})
