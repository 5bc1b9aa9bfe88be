"""A sheet as one line of text: `agility 2½d, pilot 3d, ace of the fleet 1d`."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from engine.aurora.halves import SIX_SIDED, write_dice
from engine.aurora.reading.aurora_abilities import GRAMMAR
from engine.aurora.values import KEYWORDS, Sheet, value_names
from engine.dice.budget import POOL
from engine.reading.rolls.english import AMOUNT, halves_of
from engine.reading.rolls.phrase import Phrase, Term, read_phrase
from engine.reading.sheets.sheet_entries import RATED_SECTIONS, Section
from engine.reading.sheets.trait_reader import EVERYDAY_NUMBERS, NoTrait, TraitReader, Unknown
from engine.refusal import Refusal
from engine.text import fold, nearest, quote
from engine.traits import check_trait_count, check_trait_name, titled

# Names hold no digits, so that `speed6` reads as `speed 6`; nor may its last letter be taken for the d of a `d6`.
_VALUE = re.compile(
    rf"(?P<name>[^\W\d_½][^\d½:=]{{0,200}}?)(?P<bracket> \([^()\d]{{1,60}}\))?"
    rf"[ :=]*(?P<sign>[+-] ?)?(?!(?<=\w)d){AMOUNT}(?![\w/]|[.,]\d)"
    r"(?P<unit> dice\b| d\b)? ?(?P<comment>\([^()]*\) ?|- \D*$)?",
    re.IGNORECASE,
)
_TRACKER = re.compile(r"wound penalty:? (?:0|-[\d½]+d)|conditions \+[\d½]+d in all", re.IGNORECASE)
_ENDS_IN_DICE = re.compile(r"(?:\S+ ){1,4}\S*[\d½]d\S*", re.IGNORECASE)
_HINT = "Give a name without digits, then whole or half dice: `agility 2½d, pilot 3d`."
_LIKELY_DICE = 10
"""In a pasted sheet, a larger number with no `d` is an age or a sum of money."""


def write_sheet(sheet: Sheet) -> list[str]:
    values = [f"{name} {write_dice(halves)}" for name, halves in sheet.values.items()]
    return [*values, *map(GRAMMAR.write_line, sheet.abilities)]


class AuroraReader(TraitReader[Sheet]):
    """Any name will do, so only dice speak for this game. A value of 0d is no value."""

    IN_PLAY = _TRACKER
    blank = Sheet()
    grammar = GRAMMAR
    _counts_dice = False
    """Whether the text writes any value with a `d`, so that a bare number may be something else."""

    def preview(self, entries: Iterable[str]) -> None:
        self._counts_dice = any(map(_ENDS_IN_DICE.fullmatch, entries))

    def read(self, entry: str, section: Section = None) -> None:
        if (self.pasted and _TRACKER.fullmatch(entry)) or self.read_ability(entry):
            return
        values, at = [], 0
        while found := _VALUE.match(entry, at):
            values.append(found)
            at = found.end()
            check_trait_count(len(values))
        if at < len(entry):
            kind = Unknown if _ENDS_IN_DICE.fullmatch(entry) else NoTrait
            raise kind(f"I cannot read {quote(entry)}. {_HINT}")
        if section not in RATED_SECTIONS:
            raise NoTrait(f"{quote(entry)} is not under a heading of values.")
        if self.pasted and len(values) == 1 and _is_other_number(values[0]):
            raise NoTrait(f"{quote(entry)} gives no dice.")
        for found in values:
            self._rate(found)

    def finish(self) -> Sheet:
        values = {name: halves for name, halves in self.sheet.values.items() if halves}
        check_trait_count(len(values))
        return self.with_clauses_read(replace(self.sheet, values=values))

    def _rate(self, found: re.Match[str]) -> None:
        typed, halves = found["name"], halves_of(found)
        if (found["die"] or "").lower() not in SIX_SIDED:
            raise Refusal(f"Aurora rates {quote(typed)} in six-sided dice, such as `3d` or `2½d`.")
        name = value_names(self.sheet).get(fold(typed))
        if name is None and self.changing and (found["sign"] or not halves):
            cause = f"There is no {quote(typed)} to {'change' if halves else 'remove'}."
            meant = nearest(typed, self.sheet.values)
            raise Refusal(cause, typed=typed, meant=meant, hint="A new value takes no sign.")
        if name and found["sign"] and self.changing:
            halves = self.sheet.values[name] + (halves if found["sign"][0] == "+" else -halves)
        elif found["sign"] and not (self.pasted and found["sign"] == "- "):
            raise Refusal(f"Give {quote(typed)} its whole value, with no sign: `2½d`. A penalty is a condition.")
        if halves < 0:
            raise Refusal(f"That would take {name} below 0d.")
        if halves > 2 * POOL:
            raise Refusal(f"{quote(typed)} is too high: a value is at most {POOL}d.")
        name = name or titled(typed)
        _check_name(name)
        self.give(name, halves, write_dice)
        if comment := found["comment"] or found["bracket"]:
            self.set_aside(found[0].strip(), Refusal(f"I cannot read {quote(comment)} after {name}."), comment)
        if self.pasted and self._counts_dice and not _has_dice(found):
            self.assume(f"Took {quote(found[0])} as {write_dice(halves)}.")
        self.change(values={**self.sheet.values, name: halves})
        if found["die"] or found["unit"] or "½" in found[0]:
            self.evidence += 2


def _has_dice(found: re.Match[str]) -> bool:
    return bool(found["die"] or found["half"] or found["unit"])


def _is_other_number(found: re.Match[str]) -> bool:
    if _has_dice(found):
        return False
    return fold(found["name"]) in EVERYDAY_NUMBERS or halves_of(found) > 2 * _LIKELY_DICE


def _check_name(name: str) -> None:
    check_trait_name(name)
    if fold(name) in KEYWORDS:
        raise Refusal(f"{quote(name)} already means something in a roll. Give the value another name.")
    with suppress(Refusal):
        if read_phrase(name, {fold(name): name}, KEYWORDS) == Phrase([Term(1, name=name, known=True)], {}, ""):
            return
    raise Refusal(f"A roll could not name {quote(name)}. Use a few plain words, such as `ace of the fleet`.")
