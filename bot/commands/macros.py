"""A member's saved rolls."""

import re
from collections.abc import Mapping

from bot.table import limits
from bot.table.characters import read_name
from bot.table.records.members import Macros
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import fold, quote

_NAME = re.compile(r"(?!d(?:\d|%|f\b))[^\W\d_][^#+]*")


def macros_of(table: Table, member: int) -> Mapping[str, str]:
    macros = table.records.get(Macros, str(member))
    return macros.rolls if macros else {}


def set_macros(table: Table, member: int, rolls: Mapping[str, str]) -> None:
    limits.check_room(len(rolls), limits.MACROS, "macros a member", "/macro delete")
    if rolls:
        table.records.put(Macros(str(member), dict(rolls)))
    else:
        table.records.drop(Macros, str(member))


def read_macro_name(table: Table, typed: str) -> str:
    name = read_name(typed, "macro's name")
    if not _NAME.fullmatch(fold(name)) or fold(name) in table.library.keywords:
        raise Refusal(f"{quote(name)} would read as part of a roll. Name it with plain words, such as `sneak`.")
    return name
