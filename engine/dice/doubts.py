"""Why some words may be more than plain prose, and what else they could mean."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.dice.words import DETERMINERS, DICE, JOINERS, QUALIFIERS, ROLL_WORD, SMALL_WORDS, TAIL, WORD
from engine.text import fold, matches, near_miss, quote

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
    return (
        _keyword(text, words, vocabulary)
        or _trait(text, words, vocabulary)
        or _figure(text)
        or _roll_word(text, words, vocabulary)
        or _slip(text, words, vocabulary)
    )


def misplaced(keyword: str) -> str:
    return f"`{keyword}` does not fit here: it belongs to another kind of roll, or before the label."


def _keyword(text: str, words: Sequence[re.Match[str]], vocabulary: Vocabulary) -> Doubt | None:
    for word in words:
        if fold(word[0]) in vocabulary.keywords:
            return Doubt(misplaced(fold(word[0])), _reordered(text))
    return None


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
            readings = [f" + {found}{text[end:]}"] if _opens(words, place) else []
            if not place and vocabulary.on_sheet:
                readings.append(f"; {text}")
            return Doubt(f"{found} is a trait, so I cannot tell whether to roll it.", readings)
    return None


def _figure(text: str) -> Doubt | None:
    if not FIGURE.search(text):
        return None
    readings = _reordered(text)
    if dice := ANY_DICE.search(text):
        before = re.sub(r"\b(?:and|then) $", "", text[: dice.start()])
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


def _opens(words: Sequence[re.Match[str]], place: int) -> bool:
    return all(fold(word[0]) in SMALL_WORDS for word in words[:place])


def _reordered(text: str) -> list[str]:
    """`listen with boon` as `with boon # listen`."""
    late = _LATE_TERM.search(text)
    if not late or fold(text[: late.start()]).rpartition(" ")[2] in QUALIFIERS:
        return []
    return [f" {text[late.start() :]} # {text[: late.start()].rstrip(', ')}"]
