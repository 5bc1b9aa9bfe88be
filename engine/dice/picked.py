"""A suggestion that is picked and then edited arrives as it was shown, with its size: `Agility · 5 dice +2`."""

import re
from collections.abc import Callable

from engine.refusal import Refusal
from engine.text import plain

_SIZE = re.compile(r" · (?P<size>\d+ di(?:ce|e)\b|2d10(?:[+-]\d+)?\b|[\d½]+d\b|(?=[+-]))| ·$")
_AMOUNT = re.compile(r"2d10([+-]\d+)|(\d+)(?: di(?:ce|e)|d)")
_MODIFIER_AHEAD = re.compile(r" ?[+-]")


def without_size(typed: str) -> str:
    found = _SIZE.search(typed)
    if not found:
        return typed
    body, _, label = typed[: found.start()].partition("#")
    added, _, more_label = typed[found.end() :].partition("#")
    return f"{body} {added} # {label} {more_label}"


def check_size(typed: str, size_of: Callable[[str], str]) -> None:
    """Refuse if it is the size itself that was edited, as in `Arcana · 2d10+2` for `Arcana · 2d10+0`."""
    found = _SIZE.search(typed)
    if not (found and found["size"]) or _MODIFIER_AHEAD.match(plain(typed[found.end() :])):
        return
    picked, shown, added = typed[: found.start()], found["size"], typed[found.end() :]
    size = size_of(picked)
    if shown in (size, "2d10"):
        return
    meant = [picked + added]
    if (wanted := _amount_in(shown)) is not None and (amount := _amount_in(size)) is not None:
        roll, sign, label = picked.partition(" #")
        meant.insert(0, f"{roll} {wanted - amount:+}{sign}{label}{added}")
    raise Refusal(f"`{picked}` comes to {size}, and not {shown}.", typed=typed, meant=meant)


def _amount_in(size: str) -> int | None:
    found = _AMOUNT.fullmatch(size)
    return int(found[1] or found[2]) if found else None
