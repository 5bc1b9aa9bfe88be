"""What may surround any roll: a repeat before it, and a label after it."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from engine.dice import limits
from engine.refusal import Refusal, Unreadable
from engine.text import clean, fold, matches, near_miss, plain, quote

# A phone's × repeats where it cannot be multiplying: `3× 1d6` and `3×5d`, but not `3×1d6` or `3 × 1d6`.
_REPEATS = re.compile(r"(\d+)(?: ?x(?![a-ce-z])|× | ?×(?= ?[\d½.,]*d\b| ?[a-ce-z])) ?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_ADDED_WORD = re.compile(r"\+ ?([^\W\d_]+)")
_ADDED_NUMBER = re.compile(r"(?:\+ ?| -)(?:[\d½]|d[\d%])", re.IGNORECASE)
_MORE_ROLL = re.compile(r"[(: ]*[\d½¼¾+\-]|[*/×<>=!%^.)\[\]]|d\d|x ?\d|d[%f]?\b", re.IGNORECASE)
_DICE_MODIFIER = re.compile(r"(?:k[hl]|d[hl])\d*\b|(?:k|r[or]?|[et])[<>=]*\d|!", re.IGNORECASE)


class Request(NamedTuple):
    body: str
    repeats: int = 1
    label: str = ""

    def __str__(self) -> str:
        text = f"{self.repeats}x {self.body}" if self.repeats > 1 else self.body
        return f"{text} # {self.label}" if self.label else text


def read_request(typed: str) -> Request:
    if len(typed) > limits.ROLL_LENGTH:
        raise Refusal(f"A roll is at most {limits.ROLL_LENGTH} characters long.")
    body, _, label = typed.replace("＃", "#").partition("#")
    body, repeats = plain(body), 1
    if found := _REPEATS.match(body):
        body, repeats = body[found.end() :], int(found[1])
        if not 1 <= repeats <= limits.REPEATS:
            raise Refusal(f"A roll repeats 1 to {limits.REPEATS} times: `3x 5d`.")
    if not body:
        raise Refusal("There is nothing to roll. Try `5d` or `1d20+5`.")
    return Request(body, repeats, label and clean(label))


def check_trailing(
    body: str, rest: str, traits: Mapping[str, str], keywords: Collection[str], *, joinable: bool = True
) -> None:
    """Text after a complete roll is its label, unless it could have been meant as part of the roll.

    `joinable` says whether this kind of roll could take a trait at all.
    """
    roll = body.removesuffix(rest).strip()
    if problem := _as_dice(roll, rest) or _as_words(roll, rest, traits, keywords, joinable=joinable):
        raise Unreadable(f"{problem} For a label, write `{roll} # {rest}`.")


def check_guessed(name: str, keywords: Collection[str]) -> None:
    """An unknown name must not swallow a keyword: `logic + heraldry bon`."""
    for place, word in enumerate(fold(name).split()):
        if word in keywords:
            raise Unreadable(f"`{word}` does not fit here: it belongs to another kind of roll.")
        if place and (keyword := near_miss(word, keywords)):
            raise Unreadable(f"I do not know {quote(word)}. Did you mean `{keyword}`?")


def _as_dice(roll: str, rest: str) -> str | None:
    if _DICE_MODIFIER.match(rest):
        return f"A modifier follows its dice with no space, as in `4d6kh3`, so I cannot read {quote(rest)}."
    if _MORE_ROLL.match(rest):
        return f"I cannot read {quote(rest)} after `{roll}`. Join terms with + or -."
    if _ADDED_NUMBER.search(rest):
        return f"I would not add up what is in {quote(rest)}. Put all the numbers before the words."
    return None


def _as_words(
    roll: str, rest: str, traits: Mapping[str, str], keywords: Collection[str], *, joinable: bool
) -> str | None:
    words = _WORD.findall(rest)
    if keyword := next((fold(word) for word in words if fold(word) in keywords), None):
        return f"`{keyword}` does not fit here: it belongs to another kind of roll, or before the label."
    for word in words[:1] + _ADDED_WORD.findall(rest):
        if trait := _trait_begun_by(word, traits):
            return f"{trait} is a trait. To roll it, {'join it on with +' if joinable else 'leave the dice out'}."
    if words and (keyword := near_miss(words[0], keywords)):
        return f"I do not know {quote(words[0])}. Did you mean `{roll} {rest.replace(words[0], keyword, 1)}`?"
    return None


def _trait_begun_by(word: str, traits: Mapping[str, str]) -> str | None:
    # Two letters begin too many plain words: "at the door" is no test of Athletics.
    found = matches(word, traits) if len(word) > 2 or fold(word) in traits else []
    return found[0] if len(found) == 1 else None
