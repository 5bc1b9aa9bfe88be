"""The words of a reply. A plain string is only ever text, whatever it holds.

The journal stores summaries and waiting replies in these shapes, so a tag or the order of fields changes only with a
migration.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

Mark: TypeAlias = Literal["plain", "hit", "one", "spare", "dropped"]
"""What a die counts as. A `spare` die is left over as Margin."""
Colour: TypeAlias = Literal["yellow", "red", "purple", "green"]


class Span(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything in a line that is more than a plain string."""


class Run(Span, frozen=True, tag="run"):
    """Texts in a row. The separator stands between those that are not empty."""

    parts: tuple["Text", ...]
    separator: str = ""


class Styled(Span, frozen=True, tag="styled"):
    style: Literal["bold", "italic", "struck"]
    text: "Text"


class Typable(Span, frozen=True, tag="typable"):
    """Something to type, such as a command or a roll, or a bare figure."""

    text: str


class Reference(Span, frozen=True, tag="reference"):
    """Something that the front end knows by its id. A time is in Unix seconds."""

    to: Literal["member", "role", "channel", "time"]
    id: int


class Faces(Span, frozen=True, tag="faces"):
    """Like dice, as they fell."""

    sides: int
    values: tuple[int, ...]
    marks: tuple[Mark, ...] = ()
    """One a die, or none where the dice are simply added up."""
    turned: tuple[int, int] | None = None
    """The place of the die that Boon or Bane changed, and what it showed before."""
    exploded: tuple[int, ...] = ()
    """The places of dice that exploded."""
    fate: bool = False


class Bar(Span, frozen=True, tag="bar"):
    """A row of boxes, in groups of `group` boxes."""

    colour: Colour
    filled: int
    length: int
    group: int


class Name(Span, frozen=True, tag="name"):
    """A character's name. `visibility.named` makes one."""

    character: str
    name: str
    owner: int | None
    disclosed: bool = False
    """It has been put as its audience knows it."""


class ForGms(Span, frozen=True, tag="for-gms"):
    """Something that only GMs may know, and what stands in for it. `visibility.secret` makes one."""

    text: "Text"
    otherwise: "Text" = ""


class Extra(Span, frozen=True, tag="extra"):
    """Detail that is left out where that saves a reply from being paged. The lowest `worth` goes first."""

    text: "Text"
    worth: Literal[1, 2] = 1


Text: TypeAlias = str | Run | Styled | Typable | Reference | Faces | Bar | Name | ForGms | Extra

DOT = " · "
LIST = "; "
"""Separates the parts of a summary that concern different characters."""


def joined(parts: Iterable[Text | None], separator: str) -> Text:
    kept = tuple(filter(None, parts))
    if len(kept) > 1:
        return Run(kept, separator)
    if kept:
        return kept[0]
    return ""


def say(*parts: Text | None) -> Text:
    return joined(parts, "")


def dotted(*parts: Text | None) -> Text:
    return joined(parts, DOT)


def listed(parts: Iterable[Text], most: int = 8) -> Text:
    """`a, b and c`, cut short where there are many."""
    items = list(parts)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return joined([joined(items[:-1], ", "), *items[-1:]], " and ")


def parts_of(text: Text, separator: str = LIST) -> tuple[Text, ...]:
    """The items of a list, or else the whole."""
    if isinstance(text, Run) and text.separator == separator:
        return text.parts
    return (text,)


def bold(*parts: Text) -> Text:
    text = joined(parts, "")
    return text and Styled("bold", text)


def italic(text: Text) -> Text:
    return text and Styled("italic", text)


def struck(text: Text) -> Text:
    return text and Styled("struck", text)


def mention(member: int) -> Reference:
    return Reference("member", member)


def prose(words: str) -> Text:
    """Our own words or a refusal's, in which backticks set off whatever can be typed."""
    pieces = words.split("`")
    closed = range(1, len(pieces) - 1, 2)
    return say(*(Typable(piece) if piece and place in closed else piece for place, piece in enumerate(pieces)))


def number(value: int) -> str:
    """A number as text, with a true minus sign."""
    if value >= 0:
        return str(value)
    return f"−{-value}"


def signed(value: int) -> str:
    if value > 0:
        return f"+{value}"
    return number(value)
