"""Keeping a reply within what Discord accepts, and within what its clients draw."""

import re
from collections.abc import Iterator
from functools import partial

from bot.client.markdown import draw, draw_block
from bot.replies.blocks import Block, Body, Captioned, Line
from bot.replies.text import Extra, Faces, ForGms, Name, Reference, Run, Styled, Text, joined
from bot.replies.walk import rewrite_body, words

MESSAGE_LENGTH = 2000
PIECES = 199
"""Clients stop drawing after about this many pieces of formatting. That is reported, and not documented."""

# What is kept free for a page's number, and for who revealed it.
_ROOM, _ROOM_FOR_PIECES = MESSAGE_LENGTH - 80, PIECES - 4
_PIECE = re.compile(r"`[^`]+`|<[:@#/t][^<>]+>|(?<!\\)(?:\*\*?|~~)(?=\S)|[\U0001F300-\U0001FAFF\u2B1B\u2B1C]")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which a message can be measured."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def pieces(text: str) -> int:
    return len(_PIECE.findall(text))


def fits(text: str) -> bool:
    if len(text) <= _ROOM_FOR_PIECES:
        return True
    return length(text) <= _ROOM and pieces(text) <= _ROOM_FOR_PIECES


def content(body: Body) -> str:
    """One page, with its dice as clear as there is room for."""
    marked = draw(body)
    return marked if fits(marked) else draw(body, "compact")


def paginate(body: Body) -> list[Body]:
    """One page if leaving extras out will do that. Otherwise the whole reply, broken between lines."""
    if _fits_a_page(body):
        return [body]
    for worth in (1, 2):
        shorter = rewrite_body(body, partial(_without_extras, worth))
        if _fits_a_page(shorter):
            return [shorter]
    pages: list[list[Block]] = [[]]
    used_length = used_pieces = 0
    for block, drawn in (part for whole in shorter for part in _in_parts(whole)):
        size, count = length(drawn) + 1, pieces(drawn)
        if used_length + size > _ROOM + 1 or used_pieces + count > _ROOM_FOR_PIECES:
            pages.append([])
            used_length = used_pieces = 0
        pages[-1].append(block)
        used_length, used_pieces = used_length + size, used_pieces + count
    return list(map(tuple, pages))


def _fits_a_page(body: Body) -> bool:
    return len(body) < _ROOM // 2 and fits(draw(body, "compact"))


def _without_extras(worth: int, span: Name | Reference | ForGms | Extra) -> Text:
    return "" if isinstance(span, Extra) and span.worth <= worth else span


def _in_parts(block: Block) -> Iterator[tuple[Block, str]]:
    """The block and how it is drawn, in several parts if it is too long for a page by itself."""
    drawn = draw_block(block, "compact")
    if fits(drawn):
        yield block, drawn
    elif isinstance(block, Captioned):
        yield from _in_parts(Line(block.text))
        yield from _in_parts(Line(block.caption, "small"))
    elif isinstance(block, Line):
        first, second = _halves(block.text)
        yield from _in_parts(Line(first, block.style))
        yield from _in_parts(Line(second, "plain" if block.style == "warning" else block.style))


def _halves(text: Text) -> tuple[Text, Text]:
    if isinstance(text, Run):
        middle = len(text.parts) // 2
        return joined(text.parts[:middle], text.separator), joined(text.parts[middle:], text.separator)
    if isinstance(text, Styled):
        first, second = _halves(text.text)
        return Styled(text.style, first), Styled(text.style, second)
    if isinstance(text, Extra):
        return _halves(text.text)
    if isinstance(text, Faces):
        middle = len(text.values) // 2
        return (
            Faces(text.sides, text.values[:middle], text.marks[:middle], fate=text.fate),
            Faces(text.sides, text.values[middle:], text.marks[middle:], fate=text.fate),
        )
    plain = words(text)
    middle = len(plain) // 2
    at = max(plain.rfind(" ", middle // 2, middle), 0) or middle
    return plain[:at], plain[at:].lstrip()
