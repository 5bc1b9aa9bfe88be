"""Matching a character's name as people shorten and respell it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.text import fold, plain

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


def copies_of(stem: str, names: Iterable[str]) -> dict[int, str]:
    """Those of the folded names that are just the stem, a space and a number, by that number."""
    copy = re.compile(rf"{re.escape(stem)} ([0-9]+)")
    return {int(found[1]): name for name in names if (found := copy.fullmatch(name))}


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


PARTY = "party"
PARTY_NAMES = (PARTY, "the party")
MENTION = re.compile(r"<@!?(\d{1,19})>")

_LONGEST_NAME = 60
_EXCEPT = r"except(?: for)?|but(?: not)?|without|minus|not"
_SEPARATORS = (
    r"[,;&+]",
    rf"(?<![^ ,;])(?:and|{_EXCEPT})(?= )",
    # A hyphen inside a name or a range is no minus.
    rf"(?<![^ ,;&+*>])-|(?<={PARTY})-",
    # Mentions and numbers need only a space between them.
    r"(?<=>) | (?=<@)|(?<=[0-9*]) (?=[0-9])",
)
_BETWEEN = re.compile(f"({'|'.join(_SEPARATORS)})", re.IGNORECASE)
_RANGE = re.compile(r"(.*?)[ #]*([0-9]+) ?(?:-|to|through|\.\.\.?|…) ?(?:\1[ #]*)?([0-9]+)", re.IGNORECASE)
_SPACED_RANGE = re.compile(r"(?<![-0-9])([0-9]+) - ?(?=[0-9])")


class Item(NamedTuple):
    """One entry of a list."""

    typed: str
    """As it was written, for a correction to replace."""
    text: str
    """With the name that a bare number carries on: `Wolf 2`, for the `2` of `Wolf 1, 2`."""
    left_out: bool = False


class Range(NamedTuple):
    """A run of numbered names: `Wolf 3-5`."""

    stem: str
    first: int
    last: int


def read_range(text: str) -> Range | None:
    found = _RANGE.fullmatch(text)
    if found is None:
        return None
    first, last = sorted((int(found[2]), int(found[3])))
    return Range(found[1], first, last)


def read_list(typed: str, is_name: Callable[[str], bool]) -> list[Item]:
    """The items of a list of names.

    `is_name` knows the exact names, which stay whole even if they hold a comma or an `and`.
    """
    items, stem, excepting = [], "", False
    for before, piece in _pieces(_SPACED_RANGE.sub(r"\1-", plain(typed)), is_name):
        excepting = excepting or re.search(_EXCEPT, before, re.IGNORECASE) is not None
        text = piece
        if stem and _stem_of(piece) == "":
            text = f"{stem} {piece}"
        stem = _stem_of(text) or ""
        items.append(Item(piece, text, excepting or "-" in before))
    return items


def _stem_of(text: str) -> str | None:
    """What stands before a number, a range or a final star. None if the text has none of them."""
    if text.endswith("*") and text.strip("*"):
        return text.rstrip("* ")
    found = read_range(text) or numbered(text)
    return found[0] if found else None


def _pieces(text: str, is_name: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each piece, after whatever parts it from the one before."""
    parts = _BETWEEN.split(text)
    place, before = 0, ""
    while place < len(parts):
        end = _end_of_name(parts, place, is_name)
        if piece := "".join(parts[place:end]).strip():
            yield before, piece
            before = ""
        before += "".join(parts[end : end + 1])
        place = end + 1


def _end_of_name(parts: list[str], start: int, is_name: Callable[[str], bool]) -> int:
    """Where the longest exact name from here ends, or else this one part. Every second part is a separator."""
    end, text = start + 1, parts[start]
    for place in range(start + 2, len(parts), 2):
        text += parts[place - 1] + parts[place]
        if len(text) > _LONGEST_NAME:
            break
        if is_name(text.strip()):
            end = place + 1
    return end
