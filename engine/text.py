"""Reading words as people type them, on a phone too."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from engine.refusal import Ambiguous, Refusal, listing

T = TypeVar("T")

# The joiners U+200C and U+200D are not here: emoji and Persian need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_BLANKS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
_ZERO_WIDTH_GAP = re.compile(r"(?<=\d)\u200b(?=\d)|(?<=\d[dD])\u200b(?=\w)")
# Spelled out because NFKC would turn 4½ into 41⁄2.
_PHONE_PUNCTUATION: Mapping[int, int | str | None] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−–—‐‑‒"), "-"),
    **dict.fromkeys(map(ord, "’‘ʼ´"), "'"),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    **str.maketrans("➕➖➗✖", "+-/×"),
    **str.maketrans({"⁄": "/", "÷": "/", "≥": ">=", "≤": "<=", "、": ","}),
}
_JOINERS = "\u200c\u200d\ufe0f"
"""They shape an emoji or a Persian word. Beside a keyboard's letters and signs they are strays."""
_KEYBOARD = r"[\x00-\x7f×½]"
_STRAY_JOINERS = re.compile(rf"(?:^|(?<={_KEYBOARD}))[{_JOINERS}]+|[\u200c\u200d]+(?={_KEYBOARD}|\Z)")
_ACCENTS = {**dict.fromkeys([*range(0x300, 0x370), *map(ord, _JOINERS)]), **str.maketrans("øłđı-", "oldi ")}

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COUNT_WORDS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_COUNTS, 1)}


def clean(text: str) -> str:
    """The text as it looks, on one line. For names and labels, which keep their own punctuation."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def as_seen(text: str) -> str:
    """The clean text, with a space for each letter that is drawn as one. Empty if nothing of it would show."""
    text = clean(_BLANKS.sub(" ", text))
    return text if any(unicodedata.category(letter)[0] in "LNPS" for letter in text) else ""


def plain(text: str) -> str:
    """The text with a keyboard's punctuation in place of a phone's."""
    if not text.isascii():
        text = _ZERO_WIDTH_GAP.sub(" ", text).translate(_PHONE_PUNCTUATION)
        text = _STRAY_JOINERS.sub("", text)
    return clean(text)


@lru_cache(maxsize=1 << 14)
def fold(name: str) -> str:
    """What a name is compared by: no case, accents, hyphens or curly quotes."""
    return " ".join(unicodedata.normalize("NFKD", plain(name)).casefold().translate(_ACCENTS).split())


def beginning_with(typed: str, names: Iterable[str]) -> list[str]:
    """The folded names that begin with the text, or have a word that does."""
    key = fold(typed)
    word = " " + key
    return [name for name in names if key in name and (name.startswith(key) or word in name)]


def matches(typed: str, named: Mapping[str, T]) -> list[T]:
    """What the text could mean, among things keyed by folded name. An exact name wins, and a number matches whole."""
    key = fold(typed)
    if key in named:
        return [named[key]]
    names = beginning_with(typed, named) if key else []
    if key[-1:].isdecimal():
        whole = re.compile(rf"(?<!\S){re.escape(key)}(?!\d)")
        names = [name for name in names if whole.search(name)]
    found = [named[name] for name in names]
    # Two spellings of one thing are still one match.
    return list({id(thing): thing for thing in found}.values())


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """Up to three names that the text resembles, the likeliest first. Sharing some letters is not enough."""
    key, near = fold(typed), []
    for name, score, _ in process.extract(
        typed, list(dict.fromkeys(names)), scorer=fuzz.ratio, processor=fold, limit=3
    ):
        is_slip = OSA.distance(key, fold(name)) <= min((len(key) + 1) // 3, 3)
        if score >= 75 or (score >= 60 and (is_slip or fuzz.partial_ratio(key, fold(name)) >= 85)):
            near.append((name, score))
    return [name for name, score in near if score >= near[0][1] - 10]


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The folded name that the text is a slip of the finger away from."""
    key = fold(typed)
    found = process.extractOne(key, list(names), scorer=OSA.distance, score_cutoff=2 if len(key) > 7 else 1)
    return found[0] if found else None


def could_be(typed: str, names: Sequence[str]) -> Ambiguous:
    """The refusal for a text that begins several names."""
    return Ambiguous(f"{quote(typed)} could be {listing(names)}.", typed=typed, meant=names, hint="Type more of it.")


def only_match(typed: str, named: Mapping[str, str]) -> str | None:
    """The name that the text means, if any. Refuses a text that could mean several."""
    found = matches(typed, named)
    if len(found) > 1:
        raise could_be(typed, found)
    return found[0] if found else None


def quote(typed: str) -> str:
    """Someone's words, short enough for a refusal."""
    return f"“{shorten(clean(typed), 60)}”"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def counted(count: int, one: str, many: str = "") -> str:
    if count == 1:
        return f"1 {one}"
    return f"{count} {many or one + 's'}"


def find_one(typed: str, names: Iterable[str], what: str, hint: str) -> str:
    """The one name that the text means. `hint` is for when nothing comes close."""
    named = {fold(name): name for name in names}
    if found := only_match(typed, named):
        return found
    meant = nearest(typed, named.values())
    raise Refusal(f"There is no {what} called {quote(typed)}.", typed=typed, meant=meant, hint=hint)
