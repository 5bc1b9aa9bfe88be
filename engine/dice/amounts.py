"""A number of dice, in figures or in words."""

import re
from typing import NamedTuple

from engine.dice.words import SPELLED_NUMBER, number_in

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
    return DiceAmount(halves + bool(tail["half"]), die, tail.end())
