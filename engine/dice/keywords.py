"""The keywords of a game's roll, as people write them: `with boon`, `dc 3`, `2 actions`, `no wounds`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.dice.words import LEAD, NEED, NUMBER, number_in

# People write `5d + boon` and `5d - wounds`.
_LEAD = rf"(?P<lead>(?:\+|plus |(?:-|minus )(?= ?wounds)) ?|{LEAD})"
_NEED = re.compile(rf"{_LEAD}(?P<word>){NEED} ?", re.IGNORECASE)
_NO_WOUNDS = re.compile(
    rf"{_LEAD}(?P<word>no|without|ignor(?:e|ing)) (?:wound penalt(?:y|ies)|wounds)\b ?", re.IGNORECASE
)
_WORD = re.compile(rf"{_LEAD}(?P<word>[^\W\d_]+)(?![^\W\d])(?:[ :=]*(?P<number>{NUMBER}))? ?", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(?P<lead>{LEAD})(?P<number>{NUMBER}) (?P<word>actions|ap)\b(?![ :=]*\d) ?", re.IGNORECASE)


class Keyword(NamedTuple):
    word: str
    number: int | None
    start: int
    """Of the word itself."""
    end: int
    led: bool
    """A comma or a word such as `with` leads up to it."""


def keyword_at(text: str, at: int, keywords: Mapping[str, bool]) -> Keyword | None:
    """The keyword that begins here, if one does. `keywords` says whether each takes a number."""
    if "need" in keywords and (found := _NEED.match(text, at)):
        return _keyword(found, "need", found["threshold"], found.end())
    if "nowounds" in keywords and (found := _NO_WOUNDS.match(text, at)):
        return _keyword(found, "nowounds", None, found.end())
    # At the very start, the 5 of `5 actions 2` is the pool.
    found = (_NUMBER_FIRST.match(text, at) if at else None) or _WORD.match(text, at)
    if not found or (word := found["word"].lower()) not in keywords:
        return None
    if keywords[word]:
        return _keyword(found, word, found["number"], found.end())
    return _keyword(found, word, None, found.end("word") + text.startswith(" ", found.end("word")))


def _keyword(found: re.Match[str], word: str, number: str | None, end: int) -> Keyword:
    return Keyword(word, number_in(number) if number else None, found.start("word"), end, bool(found["lead"]))
