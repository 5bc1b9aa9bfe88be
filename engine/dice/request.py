"""What may surround any one roll: a repeat, a label and a word for who sees it."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from engine.dice import limits
from engine.dice.picked import without_size
from engine.dice.words import DICE
from engine.refusal import Refusal
from engine.text import clean, plain

Names: TypeAlias = Callable[[], Collection[str]]
"""Gives the folded names of traits, macros and keywords. Few rolls need them."""

_SUM_WITH_DICE = re.compile(rf"(?:[-+*/({{\d ]*[-+*/({{] ?)?{DICE}", re.IGNORECASE)
# A phone's × repeats where it cannot be multiplying: `3× 1d6` and `3×5d`, but not `3×1d6` or `3 × 1d6`.
_REPEATS = re.compile(r"(\d+)(?: ?x(?![a-ce-z])|× | ?×(?= ?[\d½.,]*d\b| ?[a-ce-z])) ?", re.IGNORECASE)


class Request(NamedTuple):
    body: str
    repeats: int = 1
    label: str = ""
    visibility: Literal["secret", "gm"] | None = None

    def __str__(self) -> str:
        text = f"{self.repeats}x {self.body}" if self.repeats > 1 else self.body
        if self.visibility:
            text += f" {self.visibility}"
        return f"{text} # {self.label}" if self.label else text

    def around(self, inner: "Request") -> "Request":
        """Another roll, with this one's repeat, label and visibility as well as its own."""
        label = " · ".join(filter(None, (inner.label, self.label)))
        repeats = _checked_repeats(self.repeats * inner.repeats)
        return Request(inner.body, repeats, label, self.visibility or inner.visibility)


@lru_cache(maxsize=1024)
def read_request(typed: str) -> Request:
    check_length(typed)
    body, _, label = without_size(typed.replace("＃", "#")).partition("#")
    body, repeats = plain(body), 1
    if repeats_by_hash(body, label):
        return Request("", _checked_repeats(int(body))).around(read_request(label))
    if found := _REPEATS.match(body):
        body, repeats = body[found.end() :], _checked_repeats(int(found[1]))
    if not body:
        raise Refusal("There is nothing to roll. Try `5d` or `1d20+5`.")
    return Request(body, repeats, label and clean(label))


def check_length(typed: str) -> None:
    if len(typed) > limits.ROLL_LENGTH:
        raise Refusal(f"A roll is at most {limits.ROLL_LENGTH} characters long.")


def _checked_repeats(repeats: int) -> int:
    if not 1 <= repeats <= limits.REPEATS:
        raise Refusal(f"A roll repeats 1 to {limits.REPEATS} times: `3x 5d`.")
    return repeats


def repeats_by_hash(before: str, after: str) -> bool:
    """`6#4d6`, where `5 # listen` is a pool with a label."""
    return plain(before).isdecimal() and _SUM_WITH_DICE.match(plain(after)) is not None
