"""Discord's Markdown: keeping typed text inert, and messages within their length."""

import re
from functools import lru_cache

MESSAGE_LENGTH = 2000

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?=//)|^[>#-]|(?<=\d)\.(?= )")


@lru_cache(maxsize=4096)
def escape(typed: str) -> str:
    """One line of someone's text, with no markup, link or ping left in it."""
    return _MARKUP.sub(r"\\\g<0>", typed).replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere")


def escape_around_code(message: str) -> str:
    """A refusal's words. Typed text may hide a backtick, but it is inert on either side of one."""
    parts = message.split("`")
    return "".join(
        f"`{part}`" if place % 2 and part and place + 1 < len(parts) else escape(part)
        for place, part in enumerate(parts)
    )


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which a message can be measured."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def fits(text: str, room: int = MESSAGE_LENGTH - 100) -> bool:
    """The default leaves room for the footnotes that are added to any reply."""
    return 2 * len(text) <= room or length(text) <= room


def pages(text: str, room: int = MESSAGE_LENGTH - 100) -> list[str]:
    """The text in order, broken between lines. A line that is too long by itself is broken at a space."""
    found = [""]
    for line in text.split("\n"):
        for piece in [line] if fits(line, room) else re.findall(rf".{{1,{room // 2}}}(?: |$)|.{{1,{room // 2}}}", line):
            if fits(joined := f"{found[-1]}\n{piece}" if found[-1] else piece, room):
                found[-1] = joined
            else:
                found.append(piece)
    return found


def lines(*parts: str | None) -> str:
    """The parts that are not empty, one a line."""
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def small(*parts: str | None) -> str:
    """A line of small print, or nothing."""
    text = dotted(*parts)
    return text and f"-# {text}"


def mention(member: int) -> str:
    return f"<@{member}>"


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value) if value >= 0 else f"−{-value}"


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)
