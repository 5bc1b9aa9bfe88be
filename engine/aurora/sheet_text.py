"""A sheet as one line of text: `agility 2½d, pilot 3d, ace of the fleet 1d`."""

import re
from collections.abc import Iterator

from engine.aurora.halves import SIX_SIDED, write_dice
from engine.aurora.sheet import Sheet, value_names
from engine.aurora.spec import KEYWORDS
from engine.dice.limits import POOL
from engine.dice.phrase import AMOUNT, Phrase, Term, halves_of, read_phrase
from engine.refusal import Refusal
from engine.text import fold, nearest, quote
from engine.traits import check_trait_count, check_trait_name, note_given, split_traits, titled

# Names hold no digits, so that `speed6` reads as `speed 6`; nor may its last letter be taken for the d of a `d6`.
_VALUE = re.compile(
    rf"(?P<name>[^\W\d_½][^\d½:=]*?)[ :=]*(?P<sign>[+-] ?)?(?!(?<=\w)d){AMOUNT}(?![\w/]|[.,]\d) ?", re.IGNORECASE
)


def read_sheet(text: str, base: Sheet | None = None) -> Sheet:
    """The sheet that the text describes, or `base` with the text's changes. A value of 0d is no value."""
    names, given = value_names(base), dict[str, int]()
    for typed, halves in _values(text):
        if base and not halves and fold(typed) not in names:
            raise Refusal(f"There is no {quote(typed)} to remove.", typed=typed, meant=nearest(typed, base.values))
        name = names.setdefault(fold(typed), titled(typed))
        _check_name(name)
        note_given(given, name, halves, write_dice)
    values = {name: halves for name, halves in {**(base.values if base else {}), **given}.items() if halves}
    check_trait_count(len(values))
    return Sheet(values=values)


def write_sheet(sheet: Sheet) -> list[str]:
    return [f"{name} {write_dice(halves)}" for name, halves in sheet.values.items()]


def _values(text: str) -> Iterator[tuple[str, int]]:
    """An entry may hold several values, since commas are slow to type on a phone."""
    for entry in split_traits(text):
        at = 0
        while at < len(entry):
            found = _VALUE.match(entry, at)
            if not found:
                raise Refusal(
                    f"I cannot read {quote(entry)}. Give a name without digits, then whole or half dice: "
                    "`agility 2½d, pilot 3d`."
                )
            yield found["name"], _rating(found)
            at = found.end()


def _rating(found: re.Match[str]) -> int:
    name, halves = quote(found["name"]), halves_of(found)
    if found["sign"]:
        raise Refusal(f"Give {name} its whole value, with no sign: `2½d`. A penalty is a condition.")
    if (found["die"] or "").lower() not in SIX_SIDED:
        raise Refusal(f"Aurora rates {name} in six-sided dice, such as `3d` or `2½d`.")
    if halves > 2 * POOL:
        raise Refusal(f"{name} is too high: a value is at most {POOL}d.")
    return halves


def _check_name(name: str) -> None:
    check_trait_name(name)
    if fold(name) in KEYWORDS:
        raise Refusal(f"{quote(name)} already means something in a roll. Give the value another name.")
    if not _can_be_rolled(name):
        raise Refusal(f"A roll could not name {quote(name)}. Use a few plain words, such as `ace of the fleet`.")


def _can_be_rolled(name: str) -> bool:
    try:
        return read_phrase(name, {fold(name): name}, KEYWORDS) == Phrase([Term(1, name=name, known=True)], {}, "")
    except Refusal:
        return False
