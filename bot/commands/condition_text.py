"""A condition as people type it: `Dazed -2 for 2 rounds`, `Armor Spell +3 to resistance`, `Blessed with boon`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from bot.table import limits
from bot.table.characters import read_name
from bot.table.conditions import condition_named
from bot.table.game import AnyGame
from bot.table.records.characters import AnyCharacter
from bot.table.sheet_checks import read_modifier
from engine.conditions import ATTACK, DEFENCE, RESISTANCE, Condition
from engine.refusal import Refusal, listing
from engine.text import clean, nearest, only_match, plain, quote

T = TypeVar("T")

EVERYTHING = "everything"

_ROUNDS = re.compile(
    r"[ ,(]+(?:for )?(?P<count>\d+|an?|one|two|three|four|five) (?:more )?(?:round|turn|rd)s?\)?(?=$|[ ,])",
    re.IGNORECASE,
)
_FAVOUR = re.compile(
    r"(?:^|[ ,(+]+)(?:with |and |gives )?(?P<favour>boon|bane)\)?(?=$|,| (?:on|to|for) |\s*[+-]\d)", re.IGNORECASE
)
_MODIFIER = re.compile(
    r"(?:^|[ ,(:]+|(?<=[^\W\d])(?=[+-]))"
    r"(?P<modifier>(?:[+-] ?|minus |plus )(?:[\d½]|[.,]5)(?:[\d½/]|[.,]5| 1/2)*(?:d\d*)?)(?: di(?:ce|e))?\)?(?=$|[ ,])",
    re.IGNORECASE,
)
_APPLIES = re.compile(r"[ ,]*(?:on|to|for) (?P<applies>.+?)(?: (?:roll|test|check)s?)?", re.IGNORECASE)
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_PURPOSES = {
    **dict.fromkeys(("attack", "attacks", "hit"), ATTACK),
    **dict.fromkeys(("defence", "defences", "defense", "defenses", "defend"), DEFENCE),
    **dict.fromkeys(("resistance", "resist", "damage resistance"), RESISTANCE),
    **dict.fromkeys((EVERYTHING, "all"), EVERYTHING),
}
_MARK = "\0"
"""Stands where an effect has been taken out of the name."""


class ConditionText(NamedTuple):
    """What was said of a condition. None is for what was not."""

    name: str
    modifier: str | None
    rounds: int | None
    applies: str | None
    favour: Literal["boon", "bane"] | None

    @property
    def has_effects(self) -> bool:
        return any(self[1:])


def read_condition_text(
    typed: str,
    modifier: str | None = None,
    rounds: int | None = None,
    applies: str | None = None,
    *,
    favours: bool = True,
) -> ConditionText:
    """The options may say what the name does not. A name in quotes is taken as it stands."""
    favour = None
    if modifier and (found := _FAVOUR.search(plain(modifier))):
        favour, modifier = found["favour"], _FAVOUR.sub("", plain(modifier), count=1).strip(" ,")
    text = plain(typed)
    if len(text) > 2 and text[0] == text[-1] == '"':
        return ConditionText(
            read_name(clean(typed)[1:-1], "condition's name"), modifier or None, rounds, applies, _favour(favour)
        )
    if found := _ROUNDS.search(text):
        count = _COUNTS.get(found["count"].lower()) or int(found["count"])
        text, rounds = _cut(text, found), _once("rounds", rounds, count)
    if favours and (found := _FAVOUR.search(text.replace(_MARK, ","))) and found.start():
        text, favour = _cut(text, found), _once("Boon or Bane", favour and favour.lower(), found["favour"].lower())
    if found := _MODIFIER.search(text.replace(_MARK, ",")):
        sign = found["modifier"].lower().replace("minus ", "-").replace("plus ", "+")
        text, modifier = _cut(text, found), _once("modifier", modifier or None, sign)
    if _MARK not in text:
        return ConditionText(read_name(typed, "condition's name"), modifier or None, rounds, applies, _favour(favour))
    name, *tails = [piece.strip(" ,") for piece in text.split(_MARK) if piece.strip(" ,")] or [""]
    for tail in tails:
        about = _APPLIES.fullmatch(tail)
        if about is None:
            hint = "Write it like `Dazed -2 for 2 rounds`, and name whoever gets it with `target`."
            raise Refusal(f"I do not know what {quote(tail)} says about the condition.", hint=hint)
        applies = _once("applies", applies, about["applies"])
    return ConditionText(read_name(name, "condition's name"), modifier or None, rounds, applies, _favour(favour))


def condition_for(game: AnyGame, character: AnyCharacter, text: ConditionText) -> Condition:
    """One that the character already has keeps whatever the text does not give."""
    condition = replace(condition_named(character, text.name) or Condition(text.name), name=text.name)
    if text.modifier is not None:
        condition = replace(condition, modifier=read_modifier(game, text.modifier))
    if text.rounds is not None:
        if not 1 <= text.rounds <= limits.ROUNDS:
            raise Refusal(f"A condition lasts 1 to {limits.ROUNDS} rounds.")
        condition = replace(condition, rounds=text.rounds, anchor=None, since=0)
    if text.applies is not None:
        condition = replace(condition, applies=read_applies(game, character, text.applies))
    if text.favour:
        if not game.has_favour:
            raise Refusal(f"{game.title} has no Boon or Bane. Give a modifier, such as `-2`.")
        condition = replace(condition, favour=text.favour)
    return condition


def read_applies(game: AnyGame, character: AnyCharacter, typed: str) -> str | None:
    """None is for every sheet test."""
    names = applicable(game, character)
    found = only_match(typed, names)
    if found is None:
        kinds = listing([*(f"`{purpose}`" for purpose in game.purposes), "a trait"])
        cause = f"A condition cannot apply to {quote(typed)} in {game.title}."
        raise Refusal(cause, typed=typed, meant=nearest(typed, names.values()), hint=f"Name {kinds}.")
    return None if found == EVERYTHING else found


def applicable(game: AnyGame, character: AnyCharacter) -> Mapping[str, str]:
    """What a condition on this character may apply to, by folded name."""
    purposes = {word: purpose for word, purpose in _PURPOSES.items() if purpose in (*game.purposes, EVERYTHING)}
    return {**purposes, **game.trait_names(character.sheet), **purposes}


def _cut(text: str, found: re.Match[str]) -> str:
    return text[: found.start()] + _MARK + text[found.end() :]


def _once(what: str, given: T | None, in_name: T) -> T:
    if given not in (None, in_name):
        raise Refusal(f"The name gives the {what} as {in_name}, and the option as {given}. Keep one.")
    return in_name


def _favour(word: str | None) -> Literal["boon", "bane"] | None:
    if word is None:
        return None
    return "boon" if word.lower() == "boon" else "bane"
