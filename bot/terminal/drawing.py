"""Drawing a reply's Markdown in a terminal."""

import re
import time
from collections.abc import Iterator

from bot.table.reply import Reply
from bot.terminal.people import name_of

Fragment = tuple[str, str]
"""A prompt_toolkit style, and text."""

_TOKEN = re.compile(
    r"\\(?P<escaped>.)|`(?P<code>[^`]+)`|(?P<toggle>\*\*|~~|\*)|<(?P<sigil>@&?|#|t:)(?P<id>\d+)(?::R)?>"
)
_TOGGLES = {"**": "bold", "*": "italic", "~~": "strike"}
_DIM = "ansibrightblack"


def draw(reply: Reply, first_button: int) -> Iterator[Fragment]:
    in_block = False
    for line in reply.text.replace("\u200b", "").split("\n"):
        if line == "```":
            in_block = not in_block
        else:
            yield from [("", line)] if in_block else _line(line)
            yield "", "\n"
    for number, button in enumerate(reply.buttons, first_button):
        yield from (("reverse", f"[{number}] {button.label}"), ("", "  "))
    if reply.private:
        yield _DIM, "(only you see this)"
    if reply.buttons or reply.private:
        yield "", "\n"


def _line(line: str) -> Iterator[Fragment]:
    base = (
        "bold" if line.startswith("### ") else _DIM if line.startswith("-# ") else "ansiyellow" * line.startswith("⚠")
    )
    line, styles, at = line.removeprefix("### ").removeprefix("-# "), set[str](), 0
    for token in _TOKEN.finditer(line):
        style = " ".join([base, *styles])
        yield style, line[at : token.start()]
        at = token.end()
        if token["toggle"]:
            styles ^= {_TOGGLES[token["toggle"]]}
        elif token["code"]:
            yield f"{style} ansicyan", token["code"]
        else:
            yield style, token["escaped"] or _reference(token["sigil"], int(token["id"]))
    yield base, line[at:]


def _reference(sigil: str, number: int) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(number)) if sigil == "t:" else sigil[0] + name_of(number)
