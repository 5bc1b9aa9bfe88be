"""Reading a game's roll into terms and keywords: `perception + 2 boon need 3`. Each game gives them their meaning."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from engine.reading.rolls.english import (
    JOINERS,
    PREPOSITIONS,
    SIGN,
    SMALL_WORDS,
    DiceAmount,
    Keyword,
    amount_at,
    is_minus,
    keyword_at,
    past_space,
)
from engine.reading.rolls.labels import Note, Vocabulary, more_is_added, note_at
from engine.refusal import NeedsSheet, Refusal, Unreadable
from engine.text import fold, near_miss, only_match, quote

T = TypeVar("T")
SheetT = TypeVar("SheetT")

_WORD = r"(?![dD]%)[^\W\d_½][^\s+\-():,;*/=#\[\]]*"
NAME = rf"{_WORD}(?:[ -]{_WORD})*"
"""What a trait may be called, so that a roll can name it."""

_SIGN = re.compile(SIGN, re.IGNORECASE)
_JOINER = re.compile(r"(?:, ?)?(?P<joiner>and|with|using|&) ", re.IGNORECASE)
_AND_A_HALF = re.compile(r"and (?:a half|half a die)\b(?: di(?:ce|e)\b)? ?", re.IGNORECASE)
_NAME = re.compile(rf"{_WORD}(?:[ -]{_WORD}){{0,7}}")
_NAME_WORD = re.compile(_WORD)
_DETAIL = re.compile(rf" ?(?:\( ?(?P<bracketed>[^()]+?) ?\)|: ?(?P<prefix>\({NAME}\) ?)?(?={_WORD}))")


class Term(NamedTuple):
    """A number of dice, or a name."""

    sign: int
    halves: int = 0
    die: str = ""
    """What followed the number: nothing, `d`, or a die such as `d6`."""
    name: str = ""
    """As the game spells it if `known`, else as typed."""
    known: bool = False
    detail: str = ""
    """The second name in `athletics (climb)` or `dex: stealth`, as typed unless it followed a colon."""
    note: str = ""
    """What a number is for: `-2 dark`."""
    joiner: str = ""
    """The word that joins a name on, if no sign does."""


class Phrase(NamedTuple):
    terms: list[Term]
    keywords: dict[str, int]
    """Each keyword given, with its number, or 0 if it takes none."""
    rest: str
    """Whatever follows the complete roll."""


def read_phrase(text: str, traits: Mapping[str, str], keywords: Mapping[str, bool]) -> Phrase:
    """A roll's terms and keywords.

    `traits` maps folded names to their spelling; `keywords` says whether each takes a number.
    """
    return _PhraseReader(text, traits, keywords).read()


class _Same:
    """A key that stands for one object, and keeps it alive. A sheet is frozen, but cannot be hashed."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def remembered(read: Callable[[str, SheetT], T]) -> Callable[[str, SheetT], T]:
    """A game's reader of rolls, with its latest readings kept: players type the same few all evening."""

    @lru_cache(maxsize=2048)
    def reading(text: str, sheet: _Same) -> T:
        return read(text, sheet.value)

    return lambda text, sheet: reading(text, _Same(sheet))


def opens_with_sign(text: str) -> bool:
    return _SIGN.match(text) is not None


class _PhraseReader:
    def __init__(self, text: str, traits: Mapping[str, str], keywords: Mapping[str, bool]) -> None:
        self.text, self.traits, self.keywords = text, traits, keywords
        self.at = 0
        self.terms: list[Term] = []
        self.given: dict[str, int] = {}

    def read(self) -> Phrase:
        while self.at < len(self.text):
            if keyword := self._keyword_at(self.at):
                self._take(keyword)
            elif sign := self._sign_at(self.at):
                self.at = sign.end()
                self.terms.append(self._term(-1 if is_minus(sign["sign"]) else 1, sign))
            elif not self.terms:
                self.terms.append(self._term(1))
            elif self.terms[-1].name and (half := _AND_A_HALF.match(self.text, self.at)):
                self.at = half.end()
                self.terms.append(Term(self.terms[-1].sign, halves=1, die="d"))
            elif joiner := self._joiner_at(self.at):
                self.at = joiner.end()
                self.terms.append(self._term(1)._replace(joiner=joiner["joiner"].lower()))
            else:
                break
        if not self.terms:
            raise Unreadable(f"{quote(self.text)} names nothing to roll. Give dice or a trait too.")
        return Phrase(self.terms, self.given, self.text[self.at :].lstrip(",; "))

    # What stands between terms. A sheet may hold "easy rider" or "plus size", and a trait's own name comes first.

    def _keyword_at(self, at: int) -> Keyword | None:
        keyword = keyword_at(self.text, at, self.keywords)
        if not keyword or (keyword.number is None and self._trait_end(keyword.start)):
            return None
        # Among a label's words, `need` without its number is for the label's check to refuse.
        lacks_number = self.keywords[keyword.word] and keyword.number is None
        if lacks_number and self.terms and keyword.end < len(self.text):
            return None
        return None if at == 0 and keyword.led and self._trait_end(0) else keyword

    def _take(self, keyword: Keyword) -> None:
        word = keyword.word
        if self.keywords[word] and (keyword.number is None or keyword.number < 0):
            raise Refusal(f"`{word}` takes a whole number: `{word} 2`.")
        if self.keywords[word] and word in self.given:
            raise Refusal(f"`{word}` is there twice. Give it once.")
        self.given[word], self.at = keyword.number or 0, keyword.end

    def _sign_at(self, at: int) -> re.Match[str] | None:
        sign = _SIGN.match(self.text, at)
        # With nothing before it, the `at` of `at + 3` can only be the beginning of a name.
        if sign and not self.terms and (self._trait_end(at) or sign.start("sign") > at):
            return None
        return sign

    def _joiner_at(self, at: int) -> re.Match[str] | None:
        """`and`, `with` or `using` between whole names. `with body language` does not add Body."""
        joiner = _JOINER.match(self.text, at)
        end = joiner and any(term.name for term in self.terms) and self._trait_end(joiner.end())
        if not end:
            return None
        word = _NAME_WORD.match(self.text, past_space(self.text, end))
        if not word or fold(word[0]) in PREPOSITIONS | JOINERS or self._is_sign_or_keyword(word.start()):
            return joiner
        return None

    def _is_sign_or_keyword(self, at: int) -> bool:
        return bool(_SIGN.match(self.text, at) or keyword_at(self.text, at, self.keywords))

    # Terms

    def _term(self, sign: int, signed: re.Match[str] | None = None) -> Term:
        amount = amount_at(self.text, self.at)
        if amount and not (self.text[self.at].isalpha() and not amount.die[1:] and self._trait_end(self.at)):
            self.at = amount.end
            return Term(sign, amount.halves, amount.die, note=self._note(amount, signed))
        name, known = self._name()
        return Term(sign, name=name, known=known, detail=self._detail())

    def _note(self, amount: DiceAmount, signed: re.Match[str] | None) -> str:
        """Words after a number are its own if more of the roll follows. At the end they are more often the label."""
        if self.at == len(self.text):
            return ""
        vocabulary = Vocabulary(self.keywords, self.traits)
        note = note_at(self.text, self.at, vocabulary, lambda at: self._goes_on(at, signed=bool(signed)))
        if not note or self._may_be_label(note, amount, signed):
            return ""
        self.at = note.end
        return note.words

    def _may_be_label(self, note: Note, amount: DiceAmount, signed: re.Match[str] | None) -> bool:
        one_word = " " not in note.words
        if note.end == len(self.text):
            set_apart = signed and self.text[: signed.start("sign")].endswith(" ")
            return not (any(term.note for term in self.terms) or (one_word and set_apart))
        keyword = self._keyword_at(note.end)
        if not keyword or keyword.led or keyword.number is not None:
            return False
        # `+2 take it easy` and `2d6+2 dragon bane` may be prose to the end.
        has_sides = amount.die[1:] or any(term.die[1:] for term in self.terms)
        return not one_word or keyword.word == "wounds" or bool(has_sides)

    def _goes_on(self, at: int, *, signed: bool) -> bool:
        sign = _SIGN.match(self.text, at)
        if sign and (more_is_added(self.text, at) or self._trait_end(sign.end())):
            return True
        return signed and self._keyword_at(at) is not None

    def _name(self) -> tuple[str, bool]:
        """The longest run of words that names a trait, or else the words up to the next that a roll uses."""
        start, words = self.at, self._words(self.at)
        if not words:
            what = f"I cannot read {quote(self.text[start:])}" if self.text[start:] else "The roll ends too soon"
            raise Unreadable(f"{what}. A roll is dice or traits, joined by + and -.")
        for word in reversed(words):
            typed, later = self.text[start : word.end()], word is not words[0]
            if later and fold(word[0]) in SMALL_WORDS and fold(typed) not in self.traits:
                continue  # `str at the door` is not STR Athletics.
            if found := only_match(typed, self.traits):
                self.at = past_space(self.text, word.end())
                return found, True
            if later and near_miss(typed, (name for name in self.traits if " " in name)):
                break  # `close combt` is a slip, and not Close Combat with a label.
        end = words[0].end()
        for word in words[1:]:
            # `arts and crafts` is one name, and `heraldry and logic` is two.
            joins_a_trait = fold(word[0]) in JOINERS and self._trait_end(word.end() + 1)
            if joins_a_trait or self._is_sign_or_keyword(word.start()):
                break
            end = word.end()
        self.at = past_space(self.text, end)
        return self.text[start:end], False

    def _detail(self) -> str:
        found = _DETAIL.match(self.text, self.at)
        if not found:
            return ""
        self.at = past_space(self.text, found.end())
        return found["bracketed"] or (found["prefix"] or "") + self._name()[0]

    def _trait_end(self, start: int) -> int | None:
        """Where the longest trait that is written out in full from here ends."""
        ends = [word.end() for word in self._words(start)]
        return next((end for end in reversed(ends) if fold(self.text[start:end]) in self.traits), None)

    def _words(self, start: int) -> list[re.Match[str]]:
        """As many as a name can have."""
        run = _NAME.match(self.text, start)
        return list(_NAME_WORD.finditer(self.text, start, run.end())) if run else []


def takes_wounds(keywords: Collection[str], *, sheet_test: bool, has_sheet: bool) -> bool:
    """A sheet test takes the wound penalty unless told not to, and a bare pool only when asked."""
    if "wounds" not in keywords:
        return sheet_test and "nowounds" not in keywords
    if "nowounds" in keywords:
        raise Refusal("Give `wounds` or `nowounds`, not both.")
    if not has_sheet:
        raise NeedsSheet("`wounds` is read from a character.")
    return True
