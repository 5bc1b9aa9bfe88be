"""Drawing a reply in a terminal."""

import time
from collections.abc import Iterator
from typing import TypeAlias

from bot.replies.bars import bars
from bot.replies.blocks import Body, Captioned, Line
from bot.replies.glyphs import face_texts, track
from bot.replies.reply import Reply
from bot.replies.text import Bar, Extra, Faces, Reference, Run, Styled, Text, Typable
from bot.replies.walk import words
from bot.terminal.people import name_of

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
_MARKS = {"plain": "ansicyan", "one": "ansicyan", "spare": "ansicyan", "hit": "ansicyan bold", "dropped": "strike"}


def draw(reply: Reply, first_control: int) -> Iterator[Fragment]:
    """Controls are numbered from `first_control`: each menu's choices, and then the buttons."""
    yield from draw_body(reply.body)
    number = first_control
    for menu in reply.menus:
        yield "", f"{words(menu.placeholder)}: "
        for choice in menu.choices:
            yield from (("reverse", f"[{number}] {words(choice.label)}"), ("", "  "))
            number += 1
        yield "", "\n"
    for button in reply.buttons:
        yield from (("reverse", f"[{number}] {words(button.label)}"), ("", "  "))
        number += 1
    if reply.private:
        yield _DIM, "(only you see this)"
    if reply.buttons or reply.private:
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
        case _:
            yield style, words(text)


def _faces(faces: Faces) -> Iterator[Fragment]:
    for place, face in enumerate(face_texts(faces)):
        mark = faces.marks[place] if faces.marks else "plain"
        if place:
            yield "", " "
        if faces.turned and faces.turned[0] == place:
            yield "", f"{faces.turned[1]}→"
        yield _MARKS[mark], f"({face})" if mark == "dropped" else face


def _reference(reference: Reference) -> str:
    if reference.to == "time":
        return time.strftime("%d %b %H:%M", time.localtime(reference.id))
    return ("#" if reference.to == "channel" else "@") + name_of(reference.id)
