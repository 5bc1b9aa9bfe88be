"""Going through a reply's text: reading it, and rewriting parts of it."""

from collections.abc import Callable
from typing import TypeAlias

from bot.replies.reply import Block, Body, Captioned, Line
from bot.replies.spans import Bar, Extra, Faces, ForGms, Name, Reference, Run, Styled, Text, Typable, joined

Rewrite: TypeAlias = Callable[[Name | Reference | ForGms | Extra], Text]

_SAME_FOR_ALL = frozenset({str, Bar, Faces, Typable})
"""Most text is of these kinds. One look-up is far quicker than several `isinstance` that fail."""


def rewrite(text: Text, change: Rewrite) -> Text:
    """The text with `change` applied to each span that depends on who reads it, or where."""
    if type(text) in _SAME_FOR_ALL:
        return text
    if isinstance(text, Run):
        parts = [part if type(part) in _SAME_FOR_ALL else rewrite(part, change) for part in text.parts]
        return joined(parts, text.separator)
    if isinstance(text, (Name, Reference)):
        return change(text)
    if isinstance(text, Styled):
        inner = rewrite(text.text, change)
        return inner and Styled(text.style, inner)
    if isinstance(text, ForGms):
        return rewrite(change(text), change)
    if isinstance(text, Extra):
        inner = rewrite(text.text, change)
        return inner and change(Extra(inner, text.worth))
    return text


def rewrite_body(body: Body, change: Rewrite) -> Body:
    """Lines that come to nothing are left out."""
    blocks: list[Block] = []
    for block in body:
        if isinstance(block, Line):
            text = rewrite(block.text, change)
            if text and text is block.text:
                blocks.append(block)
            elif text:
                blocks.append(Line(text, block.style))
        elif isinstance(block, Captioned):
            blocks.append(Captioned(rewrite(block.text, change), rewrite(block.caption, change)))
        else:
            blocks.append(block)
    return tuple(blocks)


def people_in(text: Text) -> list[Name | Reference]:
    """Every character and member that the text names."""
    if isinstance(text, Run):
        people = []
        for part in text.parts:
            if type(part) not in _SAME_FOR_ALL:
                people += people_in(part)
        return people
    if isinstance(text, Name) or (isinstance(text, Reference) and text.to == "member"):
        return [text]
    if isinstance(text, (Styled, Extra, ForGms)):
        return people_in(text.text)
    return []


def words(text: Text) -> str:
    """The bare words, as for a button's label."""
    match text:
        case str():
            return text
        case Run():
            return text.separator.join(map(words, text.parts))
        case Styled() | Extra() | Typable():
            return words(text.text)
        case ForGms():
            return words(text.otherwise)
        case Name():
            return text.name
        case Faces():
            return " ".join(map(str, text.values))
    return ""


def shortened(text: Text, length: int) -> Text:
    """The text up to about this many characters, ending in an ellipsis if there was more."""
    if isinstance(text, str):
        if len(text) <= length:
            return text
        return text[:length].rpartition(" ")[0] + " …"
    if isinstance(text, Styled):
        return Styled(text.style, shortened(text.text, length))
    if not isinstance(text, Run):
        return text
    for place, part in enumerate(text.parts):
        size = len(words(part))
        if size > length:
            return joined([*text.parts[:place], shortened(part, max(length, 0))], text.separator)
        length -= size + len(text.separator)
        if length <= 0 and place + 1 < len(text.parts):
            return joined([*text.parts[: place + 1], "…"], text.separator)
    return text
