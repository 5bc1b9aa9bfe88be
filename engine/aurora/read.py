"""Reading a test: `4½d`, `5d challenging`, `agility + pilot - ½d actions 2`."""

from collections.abc import Mapping

from engine.aurora.halves import dice_in
from engine.aurora.sheet import Sheet, value_names
from engine.aurora.spec import DIFFICULTIES, KEYWORDS, RollSpec
from engine.aurora.throw import TARGET
from engine.dice import limits
from engine.dice.part import Part
from engine.dice.phrase import Phrase, Term, read_phrase
from engine.dice.wounds import takes_wounds
from engine.notation.read import looks_like_notation
from engine.refusal import NeedsSheet, Refusal, Unreadable, listing
from engine.text import fold, near_miss, nearest, quote

_FIXED_TARGET = f"Aurora's target is always {TARGET}, so it has no `need`. Change the pool instead: `5d challenging`."
_ONLY_D6 = "Aurora writes its dice without their sides: `5d`, or `4½d` to include a d3."


def read_test(text: str, sheet: Sheet | None) -> tuple[RollSpec, str]:
    """The test, and whatever text follows it."""
    names = value_names(sheet)
    phrase = read_phrase(text, names, KEYWORDS)
    _check_is_aurora(text, phrase)
    parts = [_part(term, sheet) for term in phrase.terms] + _difficulty(phrase.keywords) + _actions(phrase.keywords)
    limits.check_pool(dice_in(sum(part.amount for part in parts if not part.trait)))
    names_a_value = any(part.trait for part in parts)
    if names_a_value:
        _check_label(phrase.rest, names)
    wounds = takes_wounds(phrase.keywords, sheet_test=names_a_value, has_sheet=sheet is not None)
    return RollSpec(parts, names_a_value, wounds), phrase.rest


def _check_is_aurora(text: str, phrase: Phrase) -> None:
    first = phrase.terms[0]
    # `d%` and `dF` begin with a letter, and would otherwise pass for values.
    general = first.name and not first.known and looks_like_notation(text)
    if general or any(term.die not in ("", "d") for term in phrase.terms):
        raise Unreadable(_ONLY_D6)
    opens_with_need = not first.known and first.name.lower() == "need"
    if opens_with_need or _first_word(phrase.rest) == "need":
        raise Unreadable(_FIXED_TARGET)
    if text[0] in "+-" and not any(term.die or term.name for term in phrase.terms):
        raise Unreadable(f"{quote(text)} is a modifier with no pool. Try `5d{text[0]}2d`.")


def _part(term: Term, sheet: Sheet | None) -> Part:
    if not term.name:
        return Part(term.sign * term.halves)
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
            return Unreadable(f"I do not know {quote(typed)}. Did you mean `{keyword}`?")
        return NeedsSheet(f"{quote(typed)} is not dice, such as `4½d`, so it would have to be a value on a sheet.")
    held = f"It has {listing(sheet.values, 'and')}" if sheet.values else "It has no values yet"
    meant, hint = nearest(typed, [*sheet.values, *KEYWORDS]), f"{held}. Add one to the sheet, or roll `5d`."
    return Unreadable(f"{quote(typed)} is not on this Aurora sheet.", typed=typed, meant=meant, hint=hint)


def _difficulty(keywords: Mapping[str, int]) -> list[Part]:
    words = [word for word in keywords if word in DIFFICULTIES]
    if len(words) > 1:
        raise Refusal(f"A test has one difficulty. Choose {listing(f'`{word}`' for word in words)}.")
    return [Part(2 * DIFFICULTIES[word], word) for word in words]


def _actions(keywords: Mapping[str, int]) -> list[Part]:
    actions = keywords.get("actions", 1)
    if not 1 <= actions <= limits.POOL:
        raise Refusal(f"`actions` counts this one too, and goes from 1 to {limits.POOL}: `actions 2`.")
    if actions == 1:
        return []
    return [Part(-2 * (actions - 1), f"for {actions} actions")]


def _check_label(rest: str, names: Mapping[str, str]) -> None:
    """`agility pilto` lacks a + and has a slip in it, and must not pass as Agility with a label."""
    word = _first_word(rest)
    if len(word) > 3 and (meant := near_miss(word, names)) and not meant.startswith(word):
        raise Unreadable(f"I do not know {quote(word)}. To add {names[meant]}, join it on with +. A label follows `#`.")


def _first_word(text: str) -> str:
    return fold(text).partition(" ")[0]
