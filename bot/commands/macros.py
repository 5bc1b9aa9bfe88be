"""A member's saved rolls."""

import re
from collections.abc import Mapping

from bot.commands.roll_reader import RollReader
from bot.table import limits
from bot.table.characters import read_name, read_stored_name
from bot.table.records.members import Macros
from bot.table.table import Table
from engine.dice.doubts import doubt_about
from engine.dice.request import Request, read_request
from engine.dice.several import read_requests
from engine.dice.veil import take_visibility
from engine.dice.words import WORD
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
        rolls = [_settled(reader, it) for it in read_requests(saved, reader.names)]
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
    names = macro_names(table)
    for end in range(len(body) if names else 0, 0, -1):
        at_boundary = end == len(body) or body[end] in " ,+-"
        if at_boundary and body[end - 1] not in " ,-" and (name := names.get(fold(body[:end]))):
            return name, body[end:].lstrip(", ")
    return None


def _settled(reader: RollReader, saved: Request) -> Request:
    """A saved roll with its label set apart, so that more can be added to it."""
    roll = _read(reader, saved)
    if obeyed := _with_label_obeyed(reader, roll):
        cause = f"Its label {quote(roll.label)} may have been meant as part of the roll."
        raise Refusal(cause, typed=str(roll), meant=[str(obeyed), str(roll)])
    return roll


def as_saved(reader: RollReader, roll: Request) -> Request:
    """The roll with its label in quotes, if that is what tells it from a modifier."""
    try:
        doubtful = _with_label_obeyed(reader, _read(reader, roll)) is not None
    except NeedsSheet:  # The character may come later.
        doubtful = doubt_about(roll.label, reader.vocabulary) is not None
    return roll._replace(label=f'"{roll.label}"') if doubtful else roll


def _with_label_obeyed(reader: RollReader, roll: Request) -> Request | None:
    """The other meaning of a saved roll, if it has one.

    0.1.0 saved `4d6 drop lowest` as `4d6 # drop lowest`. It did that only to a label that begins with a letter, and
    holds no keyword.
    """
    if not roll.label[:1].isalpha() or reader.table.library.keywords.intersection(WORD.findall(fold(roll.label))):
        return None
    unlabelled = Request(f"{roll.body} {roll.label}", roll.repeats)
    try:
        first, *others = [_read(reader, it) for it in read_requests(str(unlabelled), reader.names)]
    except Refusal:
        return None
    # A modifier's name changes nothing: `5d +1 # torch`.
    taken = first.body.removeprefix(roll.body).strip()
    if others or first.visibility or (taken and doubt_about(taken, reader.vocabulary)):
        return unlabelled._replace(visibility=roll.visibility)
    return None


def _read(reader: RollReader, request: Request) -> Request:
    return reader.read(take_visibility(request, reader.names)).request
