"""From stored JSON back to validated values."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.table.game import AnyGame
from bot.table.records import KINDS, Character, Record

T = TypeVar("T")


def validate(kind: type[T], data: object) -> T:
    return adapter(kind).validate_python(data)  # type: ignore[arg-type, no-any-return]


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def decode(games: Mapping[str, AnyGame], kind: str, data: Any) -> Record:
    return validate(_character_of(games[data["game"]]) if kind == Character.KIND else KINDS[kind], data)


@cache
def _character_of(game: AnyGame) -> Any:
    return Character[game.sheet_type, game.tracker_type]  # type: ignore[name-defined]
