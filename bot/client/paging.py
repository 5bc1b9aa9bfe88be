"""Keeping a reply within what Discord accepts, and within what its clients draw."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bot.client.markdown import Pen
from bot.client.splitting import halves
from bot.client.symbols import Symbols
from bot.replies.blocks import Block, Body, hint
from bot.replies.text import Extra, ForGms, Name, Reference, Text
from bot.replies.walk import rewrite_body

MESSAGE_LENGTH = 2000
PIECES = 199
"""Clients stop drawing after about this many pieces of formatting. That is reported, and not documented."""

_EMOJI = r"[\u25AA-\u27BF\u2B1B\u2B1C\U0001F300-\U0001FAFF]"
_PIECE = re.compile(rf"\\.|(`[^`\n]+`|<[:@#/t][^<>]+>|(?:\*\*?+|~~)(?=\S)|{_EMOJI})")
_CUT_SHORT = hint("The rest does not fit. Type the command again.")
_NO_SYMBOLS = Symbols()


class Room(NamedTuple):
    length: int
    pieces: int

    def holds(self, text: str) -> bool:
        if len(text) <= self.pieces:
            return True
        return length(text) <= self.length and pieces(text) <= self.pieces


_MESSAGE = Room(MESSAGE_LENGTH, PIECES)
_PAGE = Room(MESSAGE_LENGTH - 80, PIECES - 4)
"""The rest is kept free for the page's number, and for who revealed it."""


class DrawnBody(tuple[Block, ...]):
    """A body with the drawing that showed it to fit, so that sending need not draw it again."""

    markdown: str


def length(text: str) -> int:
    """The length in UTF-16 units, the stricter of the ways in which a message can be measured."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def pieces(text: str) -> int:
    found = _PIECE.findall(text)
    return len(found) - found.count("")  # An escaped character is matched only to be passed over.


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
    for block, drawn in (part for whole in body for part in _in_parts(whole, pen)):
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
    for block in body:
        drawn.append(pen.draw(block))
        size += len(drawn[-1])
        if size > room.length:
            return None
    markdown = "\n".join(drawn)
    return markdown if room.holds(markdown) else None


def _without_extras(worth: int, span: Name | Reference | ForGms | Extra) -> Text:
    return "" if isinstance(span, Extra) and span.worth <= worth else span


def _in_parts(block: Block, pen: Pen) -> Iterator[tuple[Block, str]]:
    """The block and how it is drawn, in several parts if it is too long for a page by itself."""
    drawn = pen.draw(block)
    if _PAGE.holds(drawn):
        yield block, drawn
    else:
        for half in halves(block):
            yield from _in_parts(half, pen)
