"""Each record and offer, from its JSON at revision 0002 to its JSON at 0003."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeAlias

from migrations.from_0002 import fights
from migrations.from_0002.macros import restore_modifiers

Rows: TypeAlias = dict[str, Any]
"""A record's plain JSON, by kind of row. A character has three: `character`, `sheet` and `tracker`."""

_NO_CAMPAIGN = -1
"""Where they were rolled is not known. With no such campaign, only the roller and Manage Server see them."""
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212\u2796\uff0d "


def count_secret_dice_by_campaign(rows: Rows) -> None:
    tally = rows["rolls"].pop("secret", None)
    if tally and any(tally.values()):
        rows["rolls"]["secret"] = [{"campaign": _NO_CAMPAIGN, "as_gm": False, "tally": tally}]


def drop_minus_from_name(rows: Rows) -> None:
    """Names were compared without it, so this makes no two alike."""
    rows["character"]["name"] = rows["character"]["name"].lstrip(_DASHES)


def drop_minus_from_sighting(rows: Rows) -> None:
    names = rows["sighting"]["names"]
    rows["sighting"]["names"] = {channel: name.lstrip(_DASHES) for channel, name in names.items()}


_CONVERSIONS: dict[str, list[Callable[[Rows], None]]] = {
    "character": [drop_minus_from_name, fights.make_abilities],
    "template": [fights.make_abilities],
    "fight": [fights.start_the_clock, fights.nest_order],
    "rolls": [count_secret_dice_by_campaign],
    "sighting": [drop_minus_from_sighting],
    "macros": [restore_modifiers],
}
"""By kind of record. Each changes the rows in place."""


def converted(kind: str, rows: Rows) -> Rows:
    rows = deepcopy(rows)
    for convert in _CONVERSIONS.get(kind, ()):
        convert(rows)
    return rows


def convert_offers(details: dict[str, Any]) -> None:
    """What waits in an entry for its button."""
    for offer in details.get("offers", ()):
        action = offer["action"] or {}
        if action.get("kind") == "effects":
            fights.list_effects(action)
        elif action.get("kind") == "answer" and isinstance(action["target"], str):  # 0.1.0 challenged only one.
            action["target"] = [action["target"]]
