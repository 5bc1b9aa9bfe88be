"""Matching a character's name as people shorten and respell it."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from engine.text import fold

_WORD = re.compile(r"[0-9]+|[^0-9\s\"«»()\[\]{}.,;:!?#@_]+")
_NICKNAME = re.compile(r"\".*?\"|«.*?»|\(.*?\)|\[.*?\]|(?<!\S)'.*?'(?!\S)")
_NUMBERED = re.compile(r"(.*?)[ #]*([0-9]+)")


@lru_cache(maxsize=1 << 14)
def words_of(name: str) -> tuple[str, ...]:
    """Folded, without quotes and brackets. A number is a word of its own, so `wolf2` is `wolf 2`."""
    words = _WORD.findall(fold(name).replace("'", ""))
    return tuple(word.lstrip("0") or "0" for word in words)


def numbered(name: str) -> tuple[str, int] | None:
    """`Wolf` and 2, for `Wolf 2`."""
    found = _NUMBERED.fullmatch(name) if name[-1:].isdigit() else None
    return (found[1], int(found[2])) if found else None


def begun_by(typed: str, names: Iterable[str]) -> list[str]:
    """The folded names that someone who is still typing may mean."""
    key = fold(typed)
    if not words_of(typed):
        return [name for name in names if name.startswith(key)]
    return _fitting(words_of(typed), names, finished=False)


def meant_by(typed: str, names: Collection[str]) -> list[str]:
    """The folded names that the text could mean. An exact name wins outright, and a number matches whole."""
    key, words = fold(typed), words_of(typed)
    if key in names:
        return [key]
    if not words:
        return [name for name in names if key and name.startswith(key)]
    found = _fitting(words, names, finished=True)
    if exact := [name for name in found if words_of(name) == words]:
        return exact
    if found and _is_missing_from_its_pack(words, names):
        return []
    return found


def _is_missing_from_its_pack(words: tuple[str, ...], names: Iterable[str]) -> bool:
    """While there is a Wolf 2, `Wolf 1` is not short for Dire Wolf 1."""
    if len(words) < 2 or not words[-1].isdecimal():
        return False
    return any(other[:-1] == words[:-1] and other[-1].isdecimal() for other in map(words_of, names))


def _fitting(words: tuple[str, ...], names: Iterable[str], *, finished: bool) -> list[str]:
    """The names in which these begin words that follow one another."""
    pattern = ""
    for place, word in enumerate(words, 1):
        whole = word.isdecimal() and (finished or place < len(words))
        pattern += rf" {word}(?!\S)" if whole else rf" {re.escape(word)}\S*"
    fits = re.compile(pattern).search
    return [name for name in names if fits(_spellings(name))]


@lru_cache(maxsize=1 << 14)
def _spellings(name: str) -> str:
    """A line of the name's words and a line without its nickname, with a space before each word."""
    whole, short = " ".join(words_of(name)), " ".join(words_of(_NICKNAME.sub(" ", name)))
    return f" {whole}\n {short}"
