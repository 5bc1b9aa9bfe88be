"""The English that every kind of roll understands: numbers, amounts of dice, keywords, and what prose cannot hold."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.text import fold

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")

_NUMBERS = WORD.findall(
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
SPELLED_NUMBER = rf"(?:{'|'.join(_NUMBERS)})(?![\w'-])"
NUMBER = rf"(?:\d+(?![\w½/]|[.,]\d)|{SPELLED_NUMBER})"

DICE = r"(?:\d*d(?:\d|%|f\b)|(?:\d+[.,]5|\d*½|\d+)d\b)"
"""How complete dice begin: `d20`, `2d6`, `4dF`, `5d`, `4½d`."""

SIGN = rf"(?:, ?)?(?:(?:and|with|at) )?(?P<sign>[+-]|(?:plus|minus)(?![^\W\d])|less(?= (?:\d|{SPELLED_NUMBER}))) ?"
LEAD = r"(?:, ?)?(?:(?:and|with|w/|at) (?:an? )?)?"
"""What may lead up to a keyword: `with a boon`."""
# `vs 3` is a number to reach, but `vs 3 goblins` may not be.
_OPPOSING = r"(?:vs\.?|versus|against)"
NEED = (
    rf"(?:(?:{_OPPOSING} (?:an? )?)?(?:need(?:s|ing)?|threshold|dc)(?: of)?|{_OPPOSING} ac"
    rf"|{_OPPOSING}(?! ?\w+ (?!(?:with|and|plus|minus|boon|bane|adv|dis)\b)[^\W\d]))"
    rf"[ :=]*(?P<threshold>-?{NUMBER})(?: hits?\b| success(?:es)?\b)?(?: or (?:more|better|higher)\b|\+(?= [^\W\d]|$))?"
)

TAIL = r"(?:with|plus|minus|need|dc|threshold|vs|boon|bane|adv|dis)\b"
"""The commonest words with which a roll goes on after its dice."""

DETERMINERS = frozenset(WORD.findall("a an the my his her its our their your this that some"))
PREPOSITIONS = frozenset(WORD.findall("to for at on in of into from by past through over as while"))
JOINERS = frozenset({"and", "with", "using"})
QUALIFIERS = frozenset(WORD.findall("no not without never ignore ignoring very"))
"""These change what the next word means: `no boon`."""
SMALL_WORDS = DETERMINERS | PREPOSITIONS | JOINERS | {"be", "he", "she", "it", "is", "i", "we", "me"}

_ROLL_WORDS = """
    plus|minus|times|divided|multiplied|squared|negative|subtract|rounded|round[ ](?:up|down)
    |half|halved?|quarter|doubled?|tripled?|twice|thrice|dozen|thirty|forty|fifty|hundred|thousand
    |ones|twos|threes|fours|fives|sixes|tens
    |dice|die|df|hits|successes|boons|banes|ap|spec|speciali[sz](?:ations?|ed)
    |keep|keeping|drop|dropping|highest|lowest|min|max|minimum|maximum|maximi[sz]ed
    |re-?roll(?:s|ed|ing)?|explod(?:e|es|ing)|compounding|penetrating|disadv
    |dc|tn|threshold|difficulty|vs|versus|secret|secretly|private|privately|gm
"""
ROLL_WORD = re.compile(rf"(?<![\w'])(?:{'|'.join(_NUMBERS)}|{_ROLL_WORDS})(?![\w'])", re.IGNORECASE | re.VERBOSE)


def past_space(text: str, at: int) -> int:
    return at + 1 if text.startswith(" ", at) else at


def is_minus(sign: str) -> bool:
    return sign == "-" or fold(sign) in ("minus", "less")


def number_in(text: str) -> int:
    """What a match of NUMBER stands for, with a minus if it has one."""
    digits = text.removeprefix("-")
    value = int(digits) if digits.isdecimal() else _NUMBERS.index(fold(digits))
    return -value if text.startswith("-") else value


AMOUNT = r"(?=[\d½]|[.,]5|d\d)(?P<whole>\d+(?![\d/]))?(?P<half> ?½|[.,]5| ?1/2)?(?P<die>d\d*)?"
"""In any spelling: 5, 5d, 5d6, 4½d, 4.5d, 4,5d, 4 1/2d."""

_DICE = r"(?:(?:bonus|extra|more|penalty) )?di(?:ce|e)\b"
_FIGURES = re.compile(AMOUNT + r"(?![\w%!\[<>=]|[.,]\d| ?[*/×]) ?", re.IGNORECASE)
_WORDS = re.compile(
    rf"(?:(?P<number>{SPELLED_NUMBER})|(?P<half>a half\b|half an?(?= die))|an?(?= {_DICE})) ?", re.IGNORECASE
)
_TAIL = re.compile(
    rf"(?P<dice>{_DICE} ?)?(?P<half>and (?:a half\b|half a die\b) ?(?P<late>{_DICE} ?)?)?", re.IGNORECASE
)


class DiceAmount(NamedTuple):
    halves: int
    die: str
    """What followed the number: nothing, `d`, or a die such as `d6`."""
    end: int


def halves_of(amount: re.Match[str]) -> int:
    """How many half dice a match of AMOUNT stands for."""
    if amount["half"]:
        return 2 * int(amount["whole"] or 0) + 1
    return 2 * int(amount["whole"] or 1)


def amount_at(text: str, at: int) -> DiceAmount | None:
    """The amount that begins here, if one does: `2`, `2d`, `2 dice`, `two dice`, `half a die` or `4d and a half`."""
    if found := _FIGURES.match(text, at):
        halves, die = halves_of(found), (found["die"] or "").lower()
    elif found := _WORDS.match(text, at):
        halves, die = 1 if found["half"] else 2 * number_in(found["number"] or "1"), ""
    else:
        return None
    tail = _TAIL.match(text, found.end())
    assert tail  # All of it is optional.
    if tail["dice"] or tail["late"]:
        die = die or "d"
    if tail["half"]:
        halves += 1
    return DiceAmount(halves, die, tail.end())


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
    return _keyword(found, word, None, past_space(text, found.end("word")))


def _keyword(found: re.Match[str], word: str, number: str | None, end: int) -> Keyword:
    return Keyword(word, number_in(number) if number else None, found.start("word"), end, bool(found["lead"]))
