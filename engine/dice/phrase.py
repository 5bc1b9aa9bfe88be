"""Reading a game's roll into terms and keywords: `perception + 2 boon need 3`. Each game gives them their meaning."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.refusal import Refusal, Unreadable
from engine.text import fold, near_miss, only_match, quote

_WORD = r"[^\W\d_½][^\s+\-():,;*/=#\[\]]*"
NAME = rf"{_WORD}(?:[ -]{_WORD})*"
"""What a trait may be called, so that a roll can name it."""
AMOUNT = r"(?=[\d½]|[.,]5|d\d)(?P<whole>\d+(?![\d/]))?(?P<half> ?½|[.,]5| ?1/2)?(?P<die>d\d*)?"
"""A number of dice in any spelling: 5, 5d, 5d6, 4½d, 4.5d, 4,5d, 4 1/2d."""

_AMOUNT = re.compile(AMOUNT + r"(?![\w%!\[/*×<>=]|[.,]\d) ?", re.IGNORECASE)
_SIGN = re.compile(r"([+-]) ?")
_NAME = re.compile(NAME)
_NAME_WORD = re.compile(_WORD)
_KEYWORD = re.compile(r"(?:, ?)?([^\W\d_]+)(?![^\W\d])(?:[ :=]*(\d+)\b)? ?")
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


class Phrase(NamedTuple):
    terms: list[Term]
    keywords: dict[str, int]
    """Each keyword given, with its number, or 0 if it takes none."""
    rest: str
    """Whatever follows the complete roll."""


def halves_of(amount: re.Match[str]) -> int:
    """How many half dice a match of AMOUNT stands for."""
    if amount["half"]:
        return 2 * int(amount["whole"] or 0) + 1
    return 2 * int(amount["whole"] or 1)


def read_phrase(text: str, traits: Mapping[str, str], keywords: Mapping[str, bool]) -> Phrase:
    """`traits` maps folded names to their spelling; `keywords` says whether each takes a number."""
    return _Reader(text, traits, keywords).read()


class _Reader:
    def __init__(self, text: str, traits: Mapping[str, str], keywords: Mapping[str, bool]) -> None:
        self.text, self.traits, self.keywords = text, traits, keywords
        self.at = 0
        self.given: dict[str, int] = {}

    def read(self) -> Phrase:
        terms: list[Term] = []
        while self.at < len(self.text):
            if sign := _SIGN.match(self.text, self.at):
                self.at = sign.end()
                # People write `5d + boon` and `5d - wounds`.
                joins = sign[1] == "+" or self.text[self.at :].lower().startswith("wounds")
                if not (joins and terms and self._keyword()):
                    terms.append(self._term(-1 if sign[1] == "-" else 1))
            elif not self._keyword():
                if terms:
                    break
                terms.append(self._term(1))
        if not terms:
            raise Unreadable(f"{quote(self.text)} names nothing to roll. Give dice or a trait too.")
        return Phrase(terms, self.given, self.text[self.at :].lstrip(",; "))

    def _keyword(self) -> bool:
        found = _KEYWORD.match(self.text, self.at)
        if not found or (word := found[1].lower()) not in self.keywords or self._begins_longer_trait(found):
            return False
        if not self.keywords[word]:
            self.given[word] = 0
            self._skip_to(found.end(1))
            return True
        if found[2] is None:
            raise Refusal(f"`{word}` takes a whole number: `{word} 2`.")
        if word in self.given:
            raise Refusal(f"`{word}` is there twice. Give it once.")
        self.given[word] = int(found[2])
        self.at = found.end()
        return True

    def _begins_longer_trait(self, keyword: re.Match[str]) -> bool:
        """A sheet may hold "easy rider" although `easy` is a keyword."""
        if keyword.end() == len(self.text):
            return False
        start = keyword.start(1)
        return any(fold(self.text[start:end]) in self.traits for end in self._word_ends(start)[1:])

    def _term(self, sign: int) -> Term:
        if amount := _AMOUNT.match(self.text, self.at):
            self.at = amount.end()
            return Term(sign, halves_of(amount), (amount["die"] or "").lower())
        name, known = self._name()
        return Term(sign, name=name, known=known, detail=self._detail())

    def _name(self) -> tuple[str, bool]:
        """The longest run of words that names a trait, or else the words up to the next keyword."""
        start, ends = self.at, self._word_ends(self.at)
        if not ends:
            what = f"I cannot read {quote(self.text[start:])}" if self.text[start:] else "The roll ends too soon"
            raise Unreadable(f"{what}. A roll is dice or traits, joined by + and -.")
        for end in reversed(ends[:8]):
            if found := only_match(self.text[start:end], self.traits):
                self._skip_to(end)
                return found, True
            if end > ends[0] and near_miss(self.text[start:end], (name for name in self.traits if " " in name)):
                break  # `close combt` is a slip, and not Close Combat with a label.
        end = ends[0]
        for later in ends[1:]:
            if self.text[end + 1 : later].lower() in self.keywords:
                break
            end = later
        self._skip_to(end)
        return self.text[start:end], False

    def _detail(self) -> str:
        found = _DETAIL.match(self.text, self.at)
        if not found:
            return ""
        self._skip_to(found.end())
        return found["bracketed"] or (found["prefix"] or "") + self._name()[0]

    def _word_ends(self, start: int) -> list[int]:
        run = _NAME.match(self.text, start)
        return [word.end() for word in _NAME_WORD.finditer(self.text, start, run.end())] if run else []

    def _skip_to(self, end: int) -> None:
        self.at = end + self.text.startswith(" ", end)
