"""Keeping whatever people typed inert in Discord's Markdown."""

import re
from functools import lru_cache

_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
# A colon could begin an emoji or end a link's scheme, with the rest in the next span. Only a space rules that out.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?! )")
_LINE_START = re.compile(r"\s*(?:(?=[>#+-])|\d+(?=[.)]\s))")
# No backslash stops these, even in code, so a zero-width space goes in.
_ALWAYS_LIVE = re.compile(r"@(?=everyone|here)|\.(?i:(?<=discord\.)|(?<=discordapp\.)|(?<=www\.))|`(?=`)")


@lru_cache(maxsize=4096)
def escape(typed: str) -> str:
    """One span's text, with no inline markup left in it."""
    return _MARKUP.sub(r"\\\g<0>", _LINE_BREAK.sub(" ", typed))


def as_code(typed: str) -> str:
    return f"`{for_code(typed)}`" if typed.strip() else escape(typed)


def for_code(typed: str) -> str:
    """Nothing can be escaped in code, so it holds no backtick."""
    return _LINE_BREAK.sub(" ", typed).replace("`", "'")


def inert_line(drawn: str) -> str:
    """Undoes what only shows once spans are joined: a ping, an invite, or the start of a quote, heading or list."""
    if start := _LINE_START.match(drawn):
        drawn = f"{start[0]}\\{drawn[start.end() :]}"
    return without_live_text(drawn)


def without_live_text(drawn: str) -> str:
    if "@" not in drawn and "." not in drawn and "``" not in drawn:  # Far quicker than the pattern.
        return drawn
    return _ALWAYS_LIVE.sub(_then_zero_width_space, drawn)


def _then_zero_width_space(found: re.Match[str]) -> str:
    return found[0] + "\u200b"
