"""Several rolls in one text: `1d20+5 to hit, 1d8 damage`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from engine.dice.request import Names, Request, check_length, read_request, repeats_by_hash
from engine.dice.words import DICE, WORD
from engine.text import beginning_with, fold, plain

_DICE_AHEAD = re.compile(rf"(?:\d+ ?[x×#*] ?)?[({{]*{DICE}", re.IGNORECASE)
_COMMAND_STARTS = ("/", "!", ".", "r", "R")
_COMMAND = re.compile(r"(?:[/!.]r(?:oll)?|(?P<bare>roll))\s+(?:dice: ?)?", re.IGNORECASE)
_SEPARATORS = frozenset(";,&|；，")
# The commas of `4,5d` and `1,000d6` are inside a number.
_MARK = re.compile(r"[()\[\]{}#＃;&|；，]|(?<=[^\W\d]),|,(?!5[dD]\b|0\d\d)")
_HASH_REPEAT = re.compile(r"(?:^|(?<=;))\s*(\d+)[#＃](?=([^\s#][^#;]*))")
_OWN_LABEL = re.compile(r"[^;#]+ #(?: |$)")
_UP_TO_MODIFIER = re.compile(r"[^\W\d][^;+]*?(?=[;+]| -|$)")


def read_requests(typed: str, names: Names) -> list[Request]:
    """The rolls in a text."""
    if typed.startswith(_COMMAND_STARTS):
        typed = _without_command(typed, names)
    if "#" in typed or "＃" in typed:
        check_length(typed)
        typed = _HASH_REPEAT.sub(lambda found: _as_repeat(found, names), typed)
    if _SEPARATORS.isdisjoint(typed):
        return [read_request(typed)]
    check_length(typed)
    names = cache(names)
    pieces = [typed] if fold(typed) in names() else [piece for piece in _pieces(typed, names) if piece.strip()]
    return [read_request(piece) for piece in pieces or [""]]


def reread(request: Request, body: str) -> list[Request]:
    """The request with a corrected body, which may bring a label or further rolls."""
    return [request.around(it) for it in read_requests(body, frozenset)]


def write_requests(requests: Iterable[Request]) -> str:
    """As `read_requests` reads them."""
    texts: list[str] = []
    for request in requests:
        # An empty label keeps a roll from being taken for the end of the label before it.
        swallowed = texts and "#" in texts[-1] and not (request.label or _DICE_AHEAD.match(str(request)))
        texts.append(f"{request} #" if swallowed else str(request))
    return "; ".join(texts)


def _without_command(typed: str, names: Names) -> str:
    """People paste a whole command: `/r 2d6`. A bare `roll` may also begin a name."""
    found = _COMMAND.match(typed)
    if not found or (found["bare"] and beginning_with("roll", names()) and not _DICE_AHEAD.match(typed, found.end())):
        return typed
    return typed[found.end() :]


def _as_repeat(found: re.Match[str], names: Names) -> str:
    """With no space around its `#`, `3#perception` repeats as `3#4d6` does. `3#listen` is a pool with a label."""
    ahead = plain(found[2])
    words = WORD.findall(fold(ahead))
    beginnings = {" ".join(words[:count]) for count in range(1, len(words) + 1)}
    is_roll = ahead.startswith(("+", "-")) or not beginnings.isdisjoint(names())
    return f"{found[1]}x " if is_roll else found[0]


def _pieces(typed: str, names: Names) -> Iterator[str]:
    start, depth, labelled = 0, 0, False
    for found in _MARK.finditer(typed):
        mark, ahead = plain(found[0]), typed[found.end() :]
        if mark == "#":
            labelled = labelled or not repeats_by_hash(typed[start : found.start()], ahead)
        elif mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth = max(0, depth - 1)
        elif _ends_label(mark, plain(ahead), names) if labelled else not depth and _ends_roll(mark, plain(ahead)):
            yield typed[start : found.start()]
            start, depth, labelled = found.end(), 0, False
    yield typed[start:]


def _ends_roll(mark: str, ahead: str) -> bool:
    return mark == ";" or _DICE_AHEAD.match(ahead) is not None


def _ends_label(mark: str, ahead: str, names: Names) -> bool:
    """After `#` punctuation is the label's own, unless what follows is unmistakably a roll."""
    dice, labelled = bool(_DICE_AHEAD.match(ahead)), bool(_OWN_LABEL.match(ahead))
    if mark != ";":
        return dice and labelled
    name = _UP_TO_MODIFIER.match(ahead)
    return dice or labelled or (name is not None and fold(name[0]) in names())
