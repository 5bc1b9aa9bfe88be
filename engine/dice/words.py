"""The English that every kind of roll understands, and the words that prose therefore cannot hold."""

import re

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


def is_minus(sign: str) -> bool:
    return sign == "-" or fold(sign) in ("minus", "less")


def number_in(text: str) -> int:
    """What a match of NUMBER stands for, with a minus if it has one."""
    digits = text.removeprefix("-")
    value = int(digits) if digits.isdecimal() else _NUMBERS.index(fold(digits))
    return -value if text.startswith("-") else value
