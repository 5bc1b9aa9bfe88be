"""A character's values. Each campaign picks its own, so the rules name none."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.text import fold


@dataclass(frozen=True)
class Sheet:
    values: Mapping[str, int] = field(default_factory=dict)
    """In half dice, by name as the player spelled it."""


@dataclass(frozen=True)
class Tracker:
    """Nothing changes in play but conditions, which every game's characters have."""


def value_names(sheet: Sheet | None) -> dict[str, str]:
    return {fold(name): name for name in sheet.values} if sheet else {}
