"""Between records and the rows that hold them."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import convert

from bot.storage.snapshot import SET_ASIDE, Place, Snapshot
from bot.table.game import AnyGame
from bot.table.records import (
    Awaited,
    Campaign,
    CampaignChannel,
    Character,
    Fight,
    Gifts,
    Macros,
    Record,
    Rolls,
    Seat,
    Settings,
    Sighting,
    Spent,
    Task,
    Template,
    UsedUp,
)

log = logging.getLogger(__name__)

_OF_A_SERVER = (Campaign, CampaignChannel, Macros, Rolls)
_OF_A_CAMPAIGN = (Settings, Seat, Gifts, Sighting, Awaited, Task, Character, Template, Fight, Spent, UsedUp)
KINDS: dict[str, type[Record]] = {kind.KIND: kind for kind in (*_OF_A_SERVER, *_OF_A_CAMPAIGN)}
"""Every kind of record, by what the database calls it."""

ROWS: dict[str, dict[str, tuple[str, ...]]] = {
    Character.KIND: {
        "character": ("name", "game", "owner", "lent_to"),
        "sheet": ("sheet", "notes"),
        "tracker": ("tracker", "conditions", "counters", "hidden"),
    },
    Template.KIND: {"template": ("name", "game", "sheet", "notes", "counters")},
}
"""Which row holds which fields, for the records that have a sheet. Any other record is one row, whole.

A character has three, so that a wound does not write its sheet again.
"""
STORED_AS = {"sheet": "traits", "tracker": "state"}
_KIND_OF_ROW = {row: kind for kind, rows in ROWS.items() for row in rows}
_FIELD_OF = {
    row: {STORED_AS.get(field, field): field for field in ROWS[kind][row]} for row, kind in _KIND_OF_ROW.items()
}
"""By row, and then by the key under which the field is stored."""
_VALUES_OF = {row: attrgetter(*fields.values()) for row, fields in _FIELD_OF.items()}


class Codec:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._games = games

    def rows(self, record: Record, unlike: Record | None = None) -> dict[str, object]:
        """The record by kind of row. A row that it plainly shares with `unlike` is left out."""
        if record.KIND not in ROWS:
            return {record.KIND: record}
        rows: dict[str, object] = {}
        for row in ROWS[record.KIND]:
            values_of = _VALUES_OF[row]
            if unlike is None or values_of(unlike) != values_of(record):
                rows[row] = {key: getattr(record, field) for key, field in _FIELD_OF[row].items()}
        return rows

    def record(self, kind: str, key: str, rows: Mapping[str, Any]) -> Record:
        """From plain JSON by kind of row. Raises ValueError or LookupError if that is not a whole record."""
        if kind not in ROWS:
            return convert(rows[kind], KINDS[kind])
        values: dict[str, Any] = {"id": key}
        for row in ROWS[kind]:
            for stored_key, value in convert(rows[row], dict).items():
                values[_FIELD_OF[row][stored_key]] = value
        game = self._games[convert(values["game"], str)]
        values["sheet"] = convert(values["sheet"], game.sheet_type)
        if kind == Character.KIND:
            values["tracker"] = convert(values["tracker"], game.tracker_type)
        return convert(values, KINDS[kind])

    def load(self, snapshot: Snapshot, stored: Iterable[tuple[Place, str]]) -> None:
        """Fills the snapshot. What cannot be read stays in the database, and takes no part in play."""
        bodies: dict[Place, dict[str, str]] = defaultdict(dict)
        for (campaign, kind, key), body in stored:
            if kind != SET_ASIDE:
                bodies[campaign, _KIND_OF_ROW.get(kind, kind), key][kind] = body
        for (campaign, kind, key), rows in bodies.items():
            try:
                record = self.record(kind, key, {name: msgspec.json.decode(body) for name, body in rows.items()})
            except (ValueError, LookupError) as error:
                log.warning(
                    "A %s record of server %d cannot be read, and is set aside: %r", kind, snapshot.server, error
                )
                snapshot.unreadable |= {(campaign, name, key): body for name, body in rows.items()}
            else:
                snapshot.records.setdefault((campaign, kind), {})[key] = record


def row_kinds(kind: str) -> tuple[str, ...]:
    return tuple(ROWS.get(kind, [kind]))
