"""The words around a roll: a label or a term's name if they are plainly prose, or else refused with each reading."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.reading.rolls.english import (
    DETERMINERS,
    DICE,
    JOINERS,
    NUMBER,
    QUALIFIERS,
    ROLL_WORD,
    SIGN,
    SMALL_WORDS,
    SPELLED_NUMBER,
    TAIL,
    WORD,
    number_in,
)
from engine.refusal import Unreadable
from engine.text import fold, matches, near_miss, nearest, quote

FIGURE = re.compile(r"[\d½¼¾⅓⅔²³+±*×<>=≠%^{}]|(?<!\w)[-/]|[-/](?!\w)|^[!.·)\[\]|&]")
ANY_DICE = re.compile(rf"(?<!\w){DICE}", re.IGNORECASE)
_OPPOSED = re.compile(rf"\b(?:vs|versus)\b|\bagainst (?:{DICE}|\d+ dice)", re.IGNORECASE)
_OTHER_BOTS_FLAG = re.compile(
    r"(?:[b-hj-z]|k[hl]|d[hl]|r[aor]|i[er]|c[sf]|s[ad]|m[ait]|nr|ul|ns|xo|ea)(?![\w'-])", re.IGNORECASE
)
_WITHOUT = re.compile(
    rf"\b(?:{'|'.join(QUALIFIERS)}) (?:\w+ )?(?:penalt|modif|mods?\b|condit|wound|bonus)", re.IGNORECASE
)
_LATE_TERM = re.compile(rf"(?<= )(?:[+-] ?\d|{TAIL})", re.IGNORECASE)
VEILS = frozenset({"secret", "private", "gm", "hidden", "whisper", "whispered", "blind", "dm"})
_DOUBTFUL_LAST = VEILS | {"best", "worst", "better", "worse", "higher", "lower"}
_DOUBTFUL_ALONE = frozenset(WORD.findall("high low average sorted even odd count fudge acing explosive disad"))
_OFTEN_MISSPELT = ("secret", "private", "threshold", "lowest", "highest")
_EVERYDAY = frozenset(
    WORD.findall(
        "add arm ban band bank bake bare base bone book boom boot born cane close deed did dig dip dish ease east "
        "factions fast feed first hounds lane lead log man moon noon out pounds rounds seed sever soon sounds weed "
        "will wis"
    )
)
"""Plain words that begin a trait, or are a letter away from a keyword."""
_HOW = {
    "reroll": " `2d6ro1` rerolls 1s once, and `2d6rr1` until they are gone.",
    "min": " `4d6min2` raises each die to 2.",
    "max": " `4d6max5` lowers each die to 5.",
    "twice": " `2x` in front repeats a roll.",
}


class Doubt(NamedTuple):
    cause: str
    readings: Sequence[str] = ()
    """What could follow the roll in place of the text, each with its own leading space or sign."""
    opposed: bool = False
    """The text seems to set the roll against someone else's."""


class Vocabulary(NamedTuple):
    """The words that a roll could use, besides those that all rolls share."""

    keywords: Collection[str]
    traits: Mapping[str, str] = {}
    on_sheet: bool = False
    """The roll names a trait, so another could well follow."""
    general: bool = False
    """The roll is in general notation, which has hardly any keywords to mistype."""


def doubt_about(text: str, vocabulary: Vocabulary) -> Doubt | None:
    """Why the text is not plainly prose, if it is not."""
    if _OPPOSED.search(text):
        return Doubt("For a number to reach, write `need 3`.", _reordered(text), opposed=True)
    if _WITHOUT.search(text):
        return Doubt(f"I cannot tell what {quote(text)} leaves out. `nowounds` leaves out wounds.", [" nowounds"])
    words = list(WORD.finditer(text))
    for word in words:
        if fold(word[0]) in vocabulary.keywords:
            return Doubt(misplaced(fold(word[0])), _reordered(text))
    return (
        _trait(text, words, vocabulary)
        or _figure(text)
        or _roll_word(text, words, vocabulary)
        or _slip(text, words, vocabulary)
    )


def misplaced(keyword: str) -> str:
    return f"`{keyword}` does not fit here: it belongs to another kind of roll, or before the label."


def _trait(text: str, words: Sequence[re.Match[str]], vocabulary: Vocabulary) -> Doubt | None:
    """A trait's whole name anywhere, or its beginning where a trait could be joined on."""
    traits = vocabulary.traits
    for place, word in enumerate(words if traits else ()):
        found, end = traits.get(fold(word[0])), word.end()
        for last in words[place + 1 : place + 4]:
            if longer := traits.get(fold(text[word.start() : last.end()])):
                found, end = longer, last.end()
        # Two letters begin too many plain words: "at the door" is no test of Athletics.
        if not found and len(word[0]) > 2 and _could_be_joined(words, place, vocabulary):
            begun = matches(word[0], traits)
            found = begun[0] if len(begun) == 1 else None
        if found:
            opens = all(fold(earlier[0]) in SMALL_WORDS for earlier in words[:place])
            readings = [f" + {found}{text[end:]}"] if opens else []
            if not place and vocabulary.on_sheet:
                readings.append(f"; {text}")
            return Doubt(f"{found} is a trait, so I cannot tell whether to roll it.", readings)
    return None


def _figure(text: str) -> Doubt | None:
    if not FIGURE.search(text):
        return None
    readings = _reordered(text)
    if dice := ANY_DICE.search(text):
        before = re.sub(r"\b(?:and|then) $", "", text[: dice.start()].lstrip(": "))
        readings = [f" {before}".rstrip() + joint + text[dice.start() :] for joint in (" + ", "; ")]
    elif text[0].isdecimal():
        readings = [f" + {text}", f" need {text}"]
    elif text.startswith(">="):
        readings = [f" need {text[2:].strip()}"]
    elif text.startswith("! "):
        readings = [f"! # {text[2:]}"]
    elif text.lower().startswith("ap -"):
        readings = [f" ap {text[4:]}"]
    return Doubt(f"I cannot tell whether {quote(text)} is part of the roll.", readings)


def _roll_word(text: str, words: Sequence[re.Match[str]], vocabulary: Vocabulary) -> Doubt | None:
    found = ROLL_WORD.search(text) or _OTHER_BOTS_FLAG.match(text)
    if not found and words:
        if len(words) > 1 and fold(words[-1][0]) in ("roll", "check", "test", "please"):
            words = words[:-1]
        first, last = fold(words[0][0]), fold(words[-1][0])
        # In a game, `+1 hit` is hardly one more die.
        alone = last in _DOUBTFUL_ALONE or (vocabulary.traits and last in ("hit", "success"))
        if last in _DOUBTFUL_LAST or (len(words) == 1 and alone):
            found = words[-1]
        elif vocabulary.on_sheet and first in JOINERS and len(words) > 1 and fold(words[1][0]) not in DETERMINERS:
            unknown = f"{quote(words[1][0])} is not a trait that I know, so I cannot add it."
            return _slip(text, words, vocabulary) or Doubt(unknown, [f" ({text[words[1].start() :]})"])
    if not found:
        return None
    word, readings = fold(found[0]), _reordered(text)
    return Doubt(f"I cannot tell whether {quote(found[0])} is part of the roll.{_HOW.get(word, '')}", readings)


def _slip(text: str, words: Sequence[re.Match[str]], vocabulary: Vocabulary) -> Doubt | None:
    """A misspelt keyword or trait, where one could stand."""
    for place, word in enumerate(words):
        if not _could_be_joined(words, place, vocabulary):
            continue
        before, after = text[: word.start()], text[word.end() :]
        if keyword := near_miss(word[0], [*vocabulary.keywords, *_OFTEN_MISSPELT]):
            return Doubt(f"I do not know {quote(word[0])}.", [f" {before}{keyword}{after}"])
        if vocabulary.on_sheet and len(word[0]) > 3 and (trait := near_miss(word[0], vocabulary.traits)):
            return Doubt(f"I do not know {quote(word[0])}.", [f" + {vocabulary.traits[trait]}{after}"])
    return None


def _could_be_joined(words: Sequence[re.Match[str]], place: int, vocabulary: Vocabulary) -> bool:
    """Whether a word stands where a term could: first, or after `and` or `with`."""
    if fold(words[place][0]) in SMALL_WORDS:
        return False
    if place == 0:
        return not _opens_prose(words, vocabulary)
    before = [fold(word[0]) for word in words[max(0, place - 2) : place] if fold(word[0]) not in DETERMINERS]
    return bool(before) and before[-1] in JOINERS


def _opens_prose(words: Sequence[re.Match[str]], vocabulary: Vocabulary) -> bool:
    """Whether an everyday word opens a phrase: `feed the dog`. By itself it may be a phone's idea of `need`."""
    if fold(words[0][0]) not in _EVERYDAY:
        return False
    if len(words) == 1:
        return vocabulary.general
    # After a trait, the `will` of `body will save` is more likely another.
    return not vocabulary.on_sheet or fold(words[1][0]) in DETERMINERS | {"it"}


def _reordered(text: str) -> list[str]:
    """`listen with boon` as `with boon # listen`."""
    late = _LATE_TERM.search(text)
    if not late or fold(text[: late.start()]).rpartition(" ")[2] in QUALIFIERS:
        return []
    return [f" {text[late.start() :]} # {text[: late.start()].rstrip(', ')}"]


# Refusals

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
    label = f"{roll} # {rest.removeprefix('! ').lstrip(': ')}"
    refusal = MaybeOpposed if doubt.opposed else NotProse
    return refusal(doubt.cause, typed=body, meant=[*meant, label], hint="A label follows `#`.")


def check_guessed(name: str, keywords: Collection[str]) -> None:
    """An unknown name must not swallow a word of the roll: `logic + heraldry bon`."""
    for word in name.split()[1:]:
        if keyword := near_miss(word, keywords):
            raise Unreadable(f"I do not know {quote(word)}.", typed=word, meant=[keyword])
    if found := ROLL_WORD.search(name) or FIGURE.search(name):
        raise Unreadable(f"I cannot tell what {quote(found[0])} does in {quote(name)}. A label follows `#`.")


def unknown_name(name: str, traits: Collection[str], known: Iterable[str], what: str, hint: str) -> Unreadable:
    """The refusal of a name that is none of the folded `traits`, with the nearest of the `known` words.

    In `percepton door`, a correction must leave `door` alone.
    """
    words = name.split()
    beginnings = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    typed = next((start for start in beginnings if near_miss(start, traits)), name)
    return Unreadable(f"{quote(typed)} is not {what}.", typed=typed, meant=nearest(typed, known), hint=hint)


# The name of a term: `-2 dark`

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
