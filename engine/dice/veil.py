"""The word in a roll that says who sees it: `perception secret`, `5d to the gm`."""

import re
from functools import cache

from engine.dice.request import Names, Request, read_request
from engine.dice.words import QUALIFIERS, ROLL_WORD, SMALL_WORDS, TAIL
from engine.text import beginning_with, fold

_VISIBILITY = re.compile(
    r"""(?:^|,?\ )(?:(?:and|as\ a)\ )?\(?(?:visibility[:=\ ]+)?
    (?:(?:in\ )?(?P<secret>secret|private)(?:ly)?|(?:(?:to|for)\ (?:the\ )?)?(?P<gm>gm)(?:[\ -]only)?)
    (?:\ roll)?\)?(?![\w'])(?::|[.!]$)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ROLL_GOES_ON = re.compile(rf"$| ?[,+-]| (?:{TAIL}|ap ?\d|nowounds\b)", re.IGNORECASE)
_JOINED_NAME = re.compile(r" (?:and|using) ([^\W\d_]+)", re.IGNORECASE)
_ONE_WORD = re.compile(r"(?:^|\+ ?|\d\S* )[^\W\d_]+$")
"""A word by itself is a name: a trait's, a modifier's or the roll's."""


def take_visibility(request: Request, names: Names) -> Request:
    """The request with `secret` or `gm` taken out of its body, unless that is prose or part of a name."""
    body, lowered = request.body, request.body.lower()
    if not ("secret" in lowered or "private" in lowered or "gm" in lowered):  # Far quicker than the pattern.
        return request
    names = cache(names)
    for found in _VISIBILITY.finditer(body):
        before, after = body[: found.start()], body[found.end() :]
        word = fold(found["secret"] or found["gm"])
        if (before and _is_in_prose(found, names)) or _is_in_name(word, fold(before), fold(after), names):
            continue
        veiled = request._replace(visibility="secret" if found["secret"] else "gm")
        return veiled.around(read_request((before + after).lstrip(", ")))
    return request


def _is_in_name(word: str, before: str, after: str, names: Names) -> bool:
    for name in names():
        if word in name.split():
            head, _, tail = name.partition(word)
            if before.endswith(head.strip()) and (not before or after.startswith(tail.strip())):
                return True
    return False


def _is_in_prose(found: re.Match[str], names: Names) -> bool:
    """Whether words that are no part of a roll stand next to it: `lie to the gm`, `secret door`."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    if not (_ROLL_GOES_ON.match(after) or _joins_a_name(after, names)):
        return True
    last = re.split(r"[ +:]", before)[-1]
    if found[0].startswith(",") or not last.isalpha() or ROLL_WORD.match(last):
        return False
    if fold(last) in SMALL_WORDS or fold(last) in QUALIFIERS:
        return True
    return not (_ONE_WORD.search(before) or beginning_with(last, names()))


def _joins_a_name(text: str, names: Names) -> bool:
    """As `and willpower` does."""
    found = _JOINED_NAME.match(text)
    return found is not None and fold(found[1]) in names()
