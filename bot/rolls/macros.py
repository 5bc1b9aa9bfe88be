"""A member's saved rolls."""

import re
from collections.abc import Mapping

from bot.rolls.roll_reader import RollReader
from bot.table import limits
from bot.table.characters.newcomers import read_name, read_stored_name
from bot.table.records import Macros
from bot.table.table import Table
from engine.reading.rolls.requests import Request, read_request, read_requests, take_visibility
from engine.refusal import NeedsSheet, Refusal
from engine.text import fold, quote

_NAME = re.compile(r"(?!d(?:\d|%|f\b))[^\W\d_][^#+]*")


def macros_of(table: Table, member: int) -> Mapping[str, str]:
    macros = table.records.get(Macros, str(member))
    return macros.rolls if macros else {}


def macro_names(table: Table) -> dict[str, str]:
    """The caller's, by folded name."""
    return {fold(name): name for name in macros_of(table, table.member)}


def set_macros(table: Table, member: int, rolls: Mapping[str, str]) -> None:
    limits.check_room(len(rolls), limits.MACROS, "macros a member", "/macro delete")
    if rolls:
        table.records.put(Macros(str(member), dict(rolls)))
    else:
        table.records.drop(Macros, str(member))


def read_macro_name(table: Table, typed: str, *, stored: bool = False) -> str:
    """A macro's name, checked.

    A name that is `stored` comes from a file, which may hold what can no longer be typed.
    """
    name = read_stored_name(typed, "macro's name") if stored else read_name(typed, "macro's name")
    if not _NAME.fullmatch(fold(name)) or fold(name) in table.library.keywords:
        raise Refusal(f"{quote(name)} would read as part of a roll. Name it with plain words, such as `sneak`.")
    return name


def spelled_out(reader: RollReader, request: Request) -> list[Request]:
    """The request, or the rolls of the caller's macro that it begins with."""
    found = _macro_in(reader.table, request.body)
    if not found:
        return [request]
    name, more = found
    saved = macros_of(reader.table, reader.table.member)[name]
    try:
        rolls = [_with_label_apart(reader, roll) for roll in read_requests(saved, reader.names)]
    except NeedsSheet:
        raise
    except Refusal as refusal:
        cause = f"Your macro {name} is `{saved}`. {refusal.cause} Mend it with `/macro save`."
        # Whatever was typed around the name would land in a suggestion's label.
        alone = refusal.typed == saved and not more and request == Request(request.body)
        raise Refusal(cause, typed=request.body, meant=refusal.meant if alone else ()) from None
    if more and len(rolls) > 1:
        raise Refusal(f"{name} makes several rolls, so I cannot tell which takes {quote(more)}.")
    return [request.around(roll._replace(body=read_request(f"{roll.body} {more}").body)) for roll in rolls]


def _macro_in(table: Table, body: str) -> tuple[str, str] | None:
    """The longest macro's name that the text begins with, and what follows it."""
    if not macros_of(table, table.member):
        return None
    names = macro_names(table)
    for end in range(len(body), 0, -1):
        at_boundary = end == len(body) or body[end] in " ,+-"
        if at_boundary and body[end - 1] not in " ,-" and (name := names.get(fold(body[:end]))):
            return name, body[end:].lstrip(", ")
    return None


def _with_label_apart(reader: RollReader, saved: Request) -> Request:
    """A saved roll with its label set apart, so that more can be added to it."""
    return reader.read(take_visibility(saved, reader.names)).request
