"""Reading a test: `4½d`, `5d challenging`, `agility + pilot - ½d actions 2`."""

from collections.abc import Mapping

from engine.aurora.halves import dice_in
from engine.aurora.throw import TARGET
from engine.aurora.values import DIFFICULTIES, KEYWORDS, RollSpec, Sheet, value_names
from engine.dice import budget
from engine.dice.scores import Part, total_of
from engine.reading.rolls.english import WORD
from engine.reading.rolls.general_notation import looks_like_notation
from engine.reading.rolls.labels import unknown_name
from engine.reading.rolls.phrase import Phrase, Term, opens_with_sign, read_phrase, remembered, takes_wounds
from engine.refusal import NeedsSheet, Refusal, Unreadable, listing
from engine.text import fold, near_miss, quote

_FIXED_TARGET = (
    f"Aurora's target is always {TARGET}, so it takes no other `need`. Change the pool instead: `5d challenging`."
)
_MOST_HITS = 7
"""Half of the target. Anything more may be meant as a total."""
_KEYWORDS = KEYWORDS | {"need": True}
_OTHER_DIFFICULTIES = {
    **dict.fromkeys(("simple", "effortless", "basic", "easier"), ("trivial", "easy")),
    **dict.fromkeys(("normal", "average", "standard", "medium", "moderate"), ("routine", "challenging")),
    **dict.fromkeys(
        ("hard", "harder", "difficult", "tough", "tricky", "demanding"), ("challenging", "intense", "formidable")
    ),
    **dict.fromkeys(("daunting", "extreme", "heroic", "legendary", "impossible"), ("severe", "insane", "herculean")),
}
"""Other games' words, with the nearest of Aurora's."""
_ONLY_D6 = "Aurora writes its dice without their sides: `5d`, or `4½d` to include a d3."


@remembered
def read_test(text: str, sheet: Sheet | None) -> tuple[RollSpec, str]:
    """The test, and whatever text follows it."""
    phrase = read_phrase(text, value_names(sheet), _KEYWORDS)
    _check_is_aurora(text, phrase)
    # `-1d hard` names its modifier, but in `-1d fog hard` the last word is one too many.
    after_name = "" if phrase.rest else phrase.terms[-1].note.partition(" ")[2]
    _check_difficulty_word(text, phrase.rest or after_name)
    _check_difficulty_name(text, phrase)
    parts = [_part(term, sheet) for term in phrase.terms] + _difficulty(phrase.keywords) + _actions(phrase.keywords)
    budget.check_pool(dice_in(total_of(part for part in parts if not part.trait)))
    names_a_value = any(part.trait for part in parts)
    _check_need(phrase.keywords.get("need", TARGET), dice_in(total_of(parts)))
    wounds = takes_wounds(phrase.keywords, sheet_test=names_a_value, has_sheet=sheet is not None)
    return RollSpec(parts, names_a_value, wounds), phrase.rest


def _check_is_aurora(text: str, phrase: Phrase) -> None:
    first = phrase.terms[0]
    # `d%` and `dF` begin with a letter, and would otherwise pass for values.
    general = first.name and not first.known and looks_like_notation(text)
    if general or any(term.die not in ("", "d") for term in phrase.terms):
        raise Unreadable(_ONLY_D6)
    if opens_with_sign(text) and not any(term.die or term.name for term in phrase.terms):
        raise Unreadable(f"{quote(text)} is a modifier with no pool. Try `5d+2d`.")


def _check_need(need: int, dice: int) -> None:
    """A number too small for a total, that the dice could reach as hits, is for another game to read."""
    if need == TARGET:
        return
    if need <= min(dice, _MOST_HITS):
        raise Unreadable(_FIXED_TARGET)
    raise Refusal(_FIXED_TARGET)


def _check_difficulty_word(text: str, rest: str) -> None:
    words = WORD.findall(fold(rest))
    roll = text.removesuffix(rest).rstrip(",; ")
    for word in words[:1] + words[-1:]:
        if word in _OTHER_DIFFICULTIES:
            meant = _with_difficulties(roll, word) if len(words) == 1 else []
            raise _no_difficulty(text, word, [*meant, f"{roll} # {rest}"])


def _check_difficulty_name(text: str, phrase: Phrase) -> None:
    """Where the word was read as a value's name, or its detail: `hard pilot`, `pilot (hard)`."""
    first, last = phrase.terms[0], phrase.terms[-1]
    word, _, roll = text.partition(" ")
    if first.name and not first.known and fold(word) in _OTHER_DIFFICULTIES:
        raise _no_difficulty(text, word, _with_difficulties(roll, word))
    if fold(last.detail) in _OTHER_DIFFICULTIES:
        roll = text.rpartition(last.detail)[0].rstrip(" (:")
        raise _no_difficulty(text, last.detail, _with_difficulties(roll, last.detail))


def _with_difficulties(roll: str, word: str) -> list[str]:
    return [f"{roll} {difficulty}" for difficulty in _OTHER_DIFFICULTIES[fold(word)]]


def _no_difficulty(text: str, word: str, meant: list[str]) -> Refusal:
    known = listing((f"`{word}`" for word in DIFFICULTIES), "and", most=len(DIFFICULTIES))
    return Refusal(f"{quote(word)} is not one of Aurora's difficulties, which are {known}.", typed=text, meant=meant)


def _part(term: Term, sheet: Sheet | None) -> Part:
    if not term.name:
        return Part(term.sign * term.halves, term.note)
    if not (sheet and term.known):
        raise _unknown(term.name, sheet)
    if term.detail:
        raise Unreadable(f"{term.name} takes nothing after it. Join values with +, or put a label after `#`.")
    return Part(term.sign * sheet.values[term.name], term.name, trait=True)


def _unknown(typed: str, sheet: Sheet | None) -> Unreadable:
    if fold(typed) in KEYWORDS:
        return Unreadable(f"`{fold(typed)}` cannot be subtracted. Leave out the sign before it.")
    if sheet is None:
        if keyword := near_miss(typed, KEYWORDS):
            return Unreadable(f"I do not know {quote(typed)}.", typed=typed, meant=[keyword])
        return NeedsSheet(f"{quote(typed)} is not dice, such as `4½d`, so it would have to be a value on a sheet.")
    held = f"It has {listing(sheet.values, 'and')}" if sheet.values else "It has no values yet"
    hint = f"{held}. Add one to the sheet, or roll `5d`."
    return unknown_name(typed, value_names(sheet), [*sheet.values, *KEYWORDS], "on this Aurora sheet", hint)


def _difficulty(keywords: Mapping[str, int]) -> list[Part]:
    words = [word for word in keywords if word in DIFFICULTIES]
    if len(words) > 1:
        raise Refusal(f"A test has one difficulty. Choose {listing(f'`{word}`' for word in words)}.")
    return [Part(2 * DIFFICULTIES[word], word) for word in words]


def _actions(keywords: Mapping[str, int]) -> list[Part]:
    actions = keywords.get("actions", 1)
    if not 1 <= actions <= budget.POOL:
        raise Refusal(f"`actions` counts this one too, and goes from 1 to {budget.POOL}: `actions 2`.")
    if actions == 1:
        return []
    return [Part(-2 * (actions - 1), f"for {actions} actions")]
