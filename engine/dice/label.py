"""Text after a roll is its label only if it is plainly prose. Anything else is refused with each of its readings."""

import re
from collections.abc import Collection

from engine.dice.doubts import ANY_DICE, FIGURE, VEILS, Doubt, Vocabulary, doubt_about
from engine.dice.words import DICE, NUMBER, ROLL_WORD, WORD, number_in
from engine.refusal import Unreadable
from engine.text import fold, near_miss, quote

_TIMES = re.compile(rf"(?:x ?|times )({NUMBER})", re.IGNORECASE)
_AGAINST_DICE = re.compile(rf"(?:vs\.?|versus|against) {DICE}", re.IGNORECASE)


class NotProse(Unreadable):
    """The roll is complete, and what follows it might have been meant as part of it."""


class MaybeOpposed(NotProse):
    """The roll seems to be set against something: `5d vs the guard`. Whoever shows this says how to oppose a roll."""


class Opposed(MaybeOpposed):
    """The text holds both sides of an opposed test: `5d vs 4d`."""


def check_label(body: str, rest: str, vocabulary: Vocabulary) -> None:
    """Refuses a label that is not plainly prose. `rest` is the end of `body` that the roll's reader left."""
    if doubt := doubt_about(rest, vocabulary):
        raise not_prose(body, rest, doubt)


def not_prose(body: str, rest: str, doubt: Doubt) -> NotProse:
    roll = body.removesuffix(rest).rstrip(",; ")
    meant = [roll + reading for reading in doubt.readings]
    if roll.isdecimal() and ANY_DICE.match(rest):
        meant.insert(0, f"{roll}x {rest}" if rest[0].isdigit() else roll + rest)
    if times := _TIMES.match(rest):
        factor, after = number_in(times[1]), rest[times.end() :]
        meant = [f"{roll} * {factor}{after}", f"{factor}x {roll}{after}"]
    # Whatever else is wrong, someone who wrote `secret` must be offered a secret roll.
    if veil := next((word for word in WORD.findall(fold(rest)) if word in VEILS), None):
        audience = "gm" if veil in ("gm", "dm") else "secret"
        meant.insert(0, f"{roll} {audience} # {rest.removesuffix(veil)}".rstrip("# "))
    if _AGAINST_DICE.match(rest):
        return Opposed(doubt.cause)
    label = f"{roll} # {rest.removeprefix('! ')}"
    refusal = MaybeOpposed if doubt.opposed else NotProse
    return refusal(doubt.cause, typed=body, meant=[*meant, label], hint="A label follows `#`.")


def check_guessed(name: str, keywords: Collection[str]) -> None:
    """An unknown name must not swallow a word of the roll: `logic + heraldry bon`."""
    for word in name.split()[1:]:
        if keyword := near_miss(word, keywords):
            raise Unreadable(f"I do not know {quote(word)}.", typed=word, meant=[keyword])
    if found := ROLL_WORD.search(name) or FIGURE.search(name):
        raise Unreadable(f"I cannot tell what {quote(found[0])} does in {quote(name)}. A label follows `#`.")


def misspelt_part(name: str, traits: Collection[str]) -> str:
    """What to correct in an unknown name. In `percepton door`, a correction must leave `door` alone."""
    words = name.split()
    beginnings = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next((it for it in beginnings if near_miss(it, traits)), name)
