"""Drawing a reply in a terminal."""

import time
from collections.abc import Iterator
from itertools import count
from typing import TypeAlias

from bot.replies.glyphs import bars, face_texts, marks_of, track
from bot.replies.reply import Body, Captioned, Line, Menu, Reply
from bot.replies.spans import Bar, Extra, Faces, Mark, Reference, Run, Styled, Text, Typable
from bot.replies.walk import words
from bot.terminal.command_lines import name_of

Fragment: TypeAlias = tuple[str, str]
"""A prompt_toolkit style, and text."""

_DIM = "ansibrightblack"
_STYLES = {"bold": "bold", "italic": "italic", "struck": "strike"}
_LINES = {
    "plain": ("", ""),
    "heading": ("bold", ""),
    "small": (_DIM, ""),
    "bullet": ("", "- "),
    "warning": ("ansiyellow", "⚠ "),
}
"""The style of each kind of line, and what begins it."""
_MARKS: dict[Mark, str] = {
    "plain": "",
    "hit": "ansigreen bold",
    "one": "ansired",
    "spare": "ansiblue underline",
    "dropped": f"{_DIM} strike",
}
_TURNED = "reverse"


def draw(reply: Reply, first_control: int) -> Iterator[Fragment]:
    """Controls are numbered from `first_control`: each menu's choices, and then the buttons."""
    numbers = count(first_control)
    yield from _message(reply, numbers)
    for following in reply.following:
        yield "", "\n"
        yield from _message(following, numbers)


def _message(reply: Reply, numbers: Iterator[int]) -> Iterator[Fragment]:
    if reply.in_place:
        yield _DIM, "(edited)\n"
    yield from draw_body(reply.body)
    for menu in reply.menus:
        yield from _menu(menu, numbers)
    for button in reply.buttons:
        yield "reverse", f"[{next(numbers)}] {words(button.label)}"
        yield "", "  "
    if reply.private:
        yield _DIM, "(only you see this)"
    if reply.buttons or reply.private:
        yield "", "\n"


def _menu(menu: Menu, numbers: Iterator[int]) -> Iterator[Fragment]:
    yield "", words(menu.placeholder)
    if min(menu.most, len(menu.choices)) > 1:
        yield _DIM, " (one or several)"
    yield "", "\n"
    for choice in menu.choices:
        yield "", "✓ " if choice.chosen else "  "
        yield "reverse", f"[{next(numbers)}]"
        yield "", f" {words(choice.label)}"
        if about := words(choice.about):
            yield _DIM, f" · {about}"
        yield "", "\n"


def draw_body(body: Body) -> Iterator[Fragment]:
    for block in body:
        if isinstance(block, Line):
            style, start = _LINES[block.style]
            yield style, start
            yield from _text(block.text, style)
        elif isinstance(block, Captioned):
            yield from _text(block.text, "")
            if block.caption:
                yield _DIM, " · "
                yield from _text(block.caption, _DIM)
        else:
            yield "", "\n".join(bars(block))
        yield "", "\n"


def _text(text: Text, style: str) -> Iterator[Fragment]:
    match text:
        case Run():
            for place, part in enumerate(text.parts):
                if place:
                    yield style, text.separator
                yield from _text(part, style)
        case Styled():
            yield from _text(text.text, f"{style} {_STYLES[text.style]}")
        case Extra():
            yield from _text(text.text, style)
        case Typable():
            yield f"{style} ansicyan", text.text
        case Faces():
            yield from _faces(text)
        case Bar():
            yield "", track(text)
        case Reference():
            yield style, _reference(text)
        case _:  # A terminal wraps anywhere, and a search of its output expects plain spaces.
            yield style, words(text).replace("\xa0", " ")


def _faces(faces: Faces) -> Iterator[Fragment]:
    for place, (face, mark) in enumerate(zip(face_texts(faces), marks_of(faces), strict=True)):
        style = _MARKS[mark]
        if place:
            yield "", " "
        if faces.turned and faces.turned[0] == place:
            yield _DIM, f"{faces.turned[1]}→"
            style += f" {_TURNED}"
        yield style, f"({face})" if mark == "dropped" else face


def _reference(reference: Reference) -> str:
    if reference.to == "time":
        return time.strftime("%d %b %H:%M", time.localtime(reference.id))
    if reference.to == "channel":
        return f"#{name_of(reference.id)}"
    return f"@{name_of(reference.id)}"
