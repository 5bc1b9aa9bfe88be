"""Drawing a reply in Discord's Markdown, with whatever people typed kept inert."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from bot.replies.bars import bars
from bot.replies.blocks import Block, Body, Captioned, Line
from bot.replies.glyphs import face_texts, track
from bot.replies.text import Bar, Extra, Faces, Name, Reference, Run, Styled, Text, Typable
from bot.replies.walk import words

DiceStyle: TypeAlias = Literal["marked", "compact"]
"""Each die by itself, or all of a throw in one piece of formatting."""

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?=[\w/+-])")
_LINE_MARKUP = re.compile(r"^[>#-]|^\d+(?=\. )")
# No backslash stops these, so a zero-width space goes in.
_ALWAYS_LIVE = re.compile(r"@(?=everyone|here)|discord(?:app)?(?=\.\w+/)", re.IGNORECASE)
_STYLES = {"bold": "**", "italic": "*", "struck": "~~"}
_REFERENCES = {"member": "<@{}>", "role": "<@&{}>", "channel": "<#{}>", "time": "<t:{}:R>"}
_PREFIXES = {"plain": "", "heading": "### ", "small": "-# ", "bullet": "- ", "warning": "⚠ "}
_CAPTION_BESIDE = 20
"""A longer caption would wrap on a phone."""


def draw(body: Body, dice: DiceStyle = "marked") -> str:
    return "\n".join([draw_block(block, dice) for block in body])


def draw_block(block: Block, dice: DiceStyle) -> str:
    if isinstance(block, Line):
        return _PREFIXES[block.style] + _line(block.text, dice)
    if isinstance(block, Captioned):
        if not block.caption:
            return _line(block.text, dice)
        between = " · " if len(words(block.caption)) <= _CAPTION_BESIDE else "\n-# "
        return _line(block.text, dice) + between + _line(block.caption, dice)
    return "\n".join(["```", *bars(block), "```"])


@lru_cache(maxsize=4096)
def escape(typed: str) -> str:
    """The text with no markup, link, emoji or ping left in it."""
    escaped = _MARKUP.sub(r"\\\g<0>", typed.replace("\n", " "))
    return _ALWAYS_LIVE.sub("\\g<0>\u200b", escaped)


def _line(text: Text, dice: DiceStyle) -> str:
    """A line must not begin like a quote, a heading or a list."""
    drawn = _text(text, dice)
    if found := _LINE_MARKUP.match(drawn):
        at = found.end() if found[0].isdigit() else 0
        return f"{drawn[:at]}\\{drawn[at:]}"
    return drawn


def _text(text: Text, dice: DiceStyle) -> str:
    if isinstance(text, str):
        return escape(text)
    if isinstance(text, Run):
        return text.separator.join([_text(part, dice) for part in text.parts])
    if isinstance(text, Name):
        return escape(text.name)
    if isinstance(text, Faces):
        return _faces(text, dice)
    if isinstance(text, Styled):
        return _STYLES[text.style] + _text(text.text, dice) + _STYLES[text.style]
    if isinstance(text, Typable):
        return _typable(text.text)
    if isinstance(text, Bar):
        return track(text)
    if isinstance(text, Reference):
        return _REFERENCES[text.to].format(text.id)
    return _text(text.text if isinstance(text, Extra) else text.otherwise, dice)


def _typable(text: str) -> str:
    """Code holds no backtick, and even there an invite would be unfurled."""
    return "`" + _ALWAYS_LIVE.sub("\\g<0>\u200b", text.replace("`", "'")) + "`"


def _faces(faces: Faces, dice: DiceStyle) -> str:
    texts = face_texts(faces)
    if dice == "marked" and faces.marks:
        texts = [_marked(text, mark) for text, mark in zip(texts, faces.marks, strict=True)]
    elif faces.marks:
        texts = [f"({text})" if mark == "dropped" else text for text, mark in zip(texts, faces.marks, strict=True)]
    if faces.turned:
        place, was = faces.turned
        texts[place] = f"{was}→{texts[place]}"
    drawn = " ".join(texts)
    return drawn if dice == "marked" and faces.marks else f"`{drawn}`"


def _marked(face: str, mark: str) -> str:
    if mark == "dropped":  # Bracketed too, because a stroke through one digit is hard to see.
        return f"~~({face})~~"
    return f"**`{face}`**" if mark == "hit" else f"`{face}`"
