"""Keeping a reply within what Discord accepts and its clients draw: plainer dice, fewer extras, and then pages."""

import re
from collections.abc import Iterator
from functools import partial
from string import ascii_letters, digits
from typing import NamedTuple

from msgspec.structs import replace

from bot.client.markdown import Pen
from bot.client.symbols import Symbols
from bot.replies.reply import Block, Body, Captioned, Chart, Line, hint, lines, small
from bot.replies.spans import Bar, Extra, Faces, ForGms, Name, Reference, Run, Styled, Text, Typable, joined
from bot.replies.walk import rewrite_body, words

MESSAGE_LENGTH = 2000
PIECES = 199
"""Clients stop drawing after about this many pieces of formatting. That is reported, and not documented."""

_EMOJI = r"[\u25AA-\u27BF\u2B1B\u2B1C\U0001F300-\U0001FAFF]"
_PIECE = re.compile(rf"\\.|(`[^`\n]+`|<[:@#/t][^<>]+>|(?:\*\*?+|~~)(?=\S)|{_EMOJI})")
_NO_MARKUP = f"{ascii_letters}{digits} ".encode()
_CUT_SHORT = hint("The rest does not fit. Type the command again.")
_NO_SYMBOLS = Symbols()


class Room(NamedTuple):
    length: int
    pieces: int

    def holds(self, text: str) -> bool:
        if len(text) <= self.pieces:
            return True
        return length(text) <= self.length and (_most_pieces(text) <= self.pieces or pieces(text) <= self.pieces)


_MESSAGE = Room(MESSAGE_LENGTH, PIECES)
_PAGE = Room(MESSAGE_LENGTH - 80, PIECES - 4)
"""The rest is kept free for the page's number, and for who revealed it."""


class DrawnBody(tuple[Block, ...]):
    """A body with the drawing that showed it to fit, so that sending need not draw it again."""

    markdown: str


def length(text: str) -> int:
    """The length in UTF-16 units, the stricter of the ways in which a message can be measured."""
    if text.isascii():
        return len(text)
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def pieces(text: str) -> int:
    found = _PIECE.findall(text)
    return len(found) - found.count("")  # An escaped character is matched only to be passed over.


def _most_pieces(text: str) -> int:
    """Far quicker than `pieces`, and never less: each piece has a byte that is no letter, digit or space."""
    return len(text.encode(errors="replace").translate(None, _NO_MARKUP))


def content(body: Body, symbols: Symbols = _NO_SYMBOLS) -> str:
    """One page, drawn as richly as there is room for."""
    if isinstance(body, DrawnBody):
        return body.markdown
    for pen in (*_pens(symbols), _compact_pen(_NO_SYMBOLS)):
        if (markdown := _drawn(body, pen, _MESSAGE)) is not None:
            return markdown
    # A page that an earlier release stored may take more room when it is drawn today.
    return content((*paginate(body)[0], _CUT_SHORT))


def paginate(body: Body, symbols: Symbols = _NO_SYMBOLS) -> list[Body]:
    """One page if leaving extras out will do that. Otherwise the whole reply, broken between lines."""
    for pen in _pens(symbols):
        if (markdown := _drawn(body, pen, _PAGE)) is not None:
            page = DrawnBody(body)
            page.markdown = markdown
            return [page]
    pen = _compact_pen(symbols)
    for worth in (1, 2):
        body = rewrite_body(body, partial(_without_extras, worth))
        if _drawn(body, pen, _PAGE) is not None:
            return paginate(body, symbols)
    return _pages(body, pen)


def _pages(body: Body, pen: Pen) -> list[Body]:
    pages: list[list[Block]] = [[]]
    used_length = used_pieces = 0
    for block, drawn in _in_parts(body, pen):
        size, count = length(drawn) + 1, pieces(drawn)
        if used_length + size > _PAGE.length + 1 or used_pieces + count > _PAGE.pieces:
            pages.append([])
            used_length = used_pieces = 0
        pages[-1].append(block)
        used_length, used_pieces = used_length + size, used_pieces + count
    return list(map(tuple, pages))


def _pens(symbols: Symbols) -> Iterator[Pen]:
    """The richest first."""
    if symbols.dice:
        yield Pen(symbols.dice, symbols.commands)
    yield Pen({}, symbols.commands)
    yield _compact_pen(symbols)


def _compact_pen(symbols: Symbols) -> Pen:
    return Pen({}, symbols.commands, compact=True)


def _drawn(body: Body, pen: Pen, room: Room) -> str | None:
    """None if it does not fit, which a long reply shows within its first lines."""
    drawn, size = [], 0
    for line in map(pen.draw, body):
        drawn.append(line)
        size += len(line)
        if size > room.length:
            return None
    markdown = "\n".join(drawn)
    if room.holds(markdown):
        return markdown
    return None


def _without_extras(worth: int, span: Name | Reference | ForGms | Extra) -> Text:
    if isinstance(span, Extra) and span.worth <= worth:
        return ""
    return span


def _in_parts(body: Body, pen: Pen) -> Iterator[tuple[Block, str]]:
    """Each block and how it is drawn, in several parts if it is too long for a page by itself."""
    for block in body:
        drawn = pen.draw(block)
        if _PAGE.holds(drawn):
            yield block, drawn
        else:
            yield from _in_parts(_halves(block), pen)


def _halves(block: Block) -> Body:
    """A block that is too long for a page, as two."""
    if isinstance(block, Captioned):
        return lines(block.text, small(block.caption))
    if isinstance(block, Chart):
        middle = len(block.rows) // 2
        return Chart(block.rows[:middle]), Chart(block.rows[middle:])
    first, second = _text_halves(block.text)
    continued = "plain" if block.style == "warning" else block.style
    if first and second:
        return Line(first, block.style), Line(second, continued)
    return (Line(first or second, block.style),)


def _text_halves(text: Text) -> tuple[Text, Text]:
    match text:
        case Run(parts, separator):
            middle = len(parts) // 2
            return joined(parts[:middle], separator), joined(parts[middle:], separator)
        case Styled(style, inner):
            first, second = _text_halves(inner)
            return first and Styled(style, first), second and Styled(style, second)
        case Extra(inner):
            return _text_halves(inner)
        case Faces(values=values):
            middle = len(values) // 2
            return _some_faces(text, range(middle)), _some_faces(text, range(middle, len(values)))
        case Bar(filled=filled, length=length):
            middle = length // 2
            rest = replace(text, filled=max(filled - middle, 0), length=length - middle)
            return replace(text, length=middle), rest
        case Typable(typed):
            start, end = _at_a_space(typed)
            return Typable(start), Typable(end)
    return _at_a_space(words(text))


def _some_faces(faces: Faces, places: range) -> Faces:
    turned = None
    if faces.turned and faces.turned[0] in places:
        turned = faces.turned[0] - places.start, faces.turned[1]
    return replace(
        faces,
        values=faces.values[places.start : places.stop],
        marks=faces.marks[places.start : places.stop],
        turned=turned,
        exploded=tuple(place - places.start for place in faces.exploded if place in places),
    )


def _at_a_space(text: str) -> tuple[str, str]:
    """In the middle of a word, if no space comes shortly before the middle."""
    middle = len(text) // 2
    space = text.rfind(" ", middle // 2, middle)
    if space > 0:
        return text[:space], text[space + 1 :]
    return text[:middle], text[middle:]
