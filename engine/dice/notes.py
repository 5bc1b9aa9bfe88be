"""The words that say what a term is for: `-2 dark`, `1d8 fire`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.dice.doubts import Vocabulary, doubt_about
from engine.dice.words import JOINERS, QUALIFIERS, SIGN, SPELLED_NUMBER
from engine.text import fold

_MOST_WORDS = 3
"""More would be a label."""

_WORD = re.compile(r" ?([^\W\d_½]+(?:['-][^\W\d_½]+)*)(?![\w-]) ?")
_BRACKETED = re.compile(r" ?[(\[]([^\W\d_][^\d()\[\]]*)[)\]] ?")
_MORE = re.compile(rf"{SIGN}(?:[\d½({{]|d[\d%]|{SPELLED_NUMBER})", re.IGNORECASE)
# These would change what the number means: `+1 per ally`.
_NOT_FIRST = JOINERS | {"each", "per", "or"}


class Note(NamedTuple):
    words: str
    end: int


def more_is_added(text: str, at: int) -> bool:
    """Whether a signed number or dice come next."""
    return _MORE.match(text, at) is not None


def note_at(text: str, at: int, vocabulary: Vocabulary, goes_on: Callable[[int], bool]) -> Note | None:
    """A few words of prose that reach the end of the text, or a place where the roll `goes_on`."""
    if bracketed := _BRACKETED.match(text, at):
        note = Note(bracketed[1].strip(), bracketed.end())
        ends = note.end == len(text) or goes_on(note.end)
        return note if ends and not doubt_about(note.words, Vocabulary(vocabulary.keywords)) else None
    words: list[str] = []
    while len(words) < _MOST_WORDS and not goes_on(at) and (word := _WORD.match(text, at)):
        words.append(word[1])
        at = word.end()
    if not words or not (at == len(text) or goes_on(at)):
        return None
    if fold(words[0]) in _NOT_FIRST or fold(words[-1]) in QUALIFIERS or doubt_about(" ".join(words), vocabulary):
        return None
    return Note(" ".join(words), at)
