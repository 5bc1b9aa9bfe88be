"""A character's values, the conditions that bear on them, and the pool that a test comes to.

Each campaign picks its own values, so the rules name none. Injuries, setbacks and advantages are all conditions.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import field
from msgspec.structs import replace

from engine.aurora.halves import write_modifier
from engine.dice.budget import POOL
from engine.dice.scores import Part, total_of
from engine.fights.abilities import Ability
from engine.fights.conditions import Condition, condition_parts
from engine.refusal import Refusal
from engine.shape import Shape
from engine.text import fold, plain, quote


class Sheet(Shape, frozen=True):
    values: Mapping[str, int] = field(default_factory=dict)
    """In half dice, by name as the player spelled it."""
    abilities: tuple[Ability, ...] = ()


class Tracker(Shape, frozen=True):
    """Nothing changes in play but conditions, which every game's characters have."""


def value_names(sheet: Sheet | None) -> dict[str, str]:
    return {fold(name): name for name in sheet.values} if sheet else {}


DIFFICULTIES = {
    "trivial": 2,
    "easy": 1,
    "routine": 0,
    "challenging": -1,
    "intense": -2,
    "formidable": -3,
    "severe": -4,
    "insane": -5,
    "herculean": -6,
}
"""In whole dice."""
KEYWORDS = {**dict.fromkeys(DIFFICULTIES, False), "actions": True, "wounds": False, "nowounds": False}
"""Whether each takes a number."""


class RollSpec(NamedTuple):
    parts: Sequence[Part]
    names_a_value: bool = False
    wounds: bool = False
    """Takes the character's conditions."""


class Pool(NamedTuple):
    parts: Sequence[Part]
    asked: int
    """The sum of the parts."""

    @property
    def halves(self) -> int:
        return max(0, min(self.asked, 2 * POOL))


def pool_for(test: RollSpec, conditions: Iterable[Condition] = ()) -> Pool:
    parts = [*test.parts, *condition_parts(conditions)] if test.wounds else test.parts
    return Pool(parts, total_of(parts))


_DURATIONS = (
    "a few actions",
    "a scene",
    "a scene",
    "until dealt with",
    "until dealt with",
    "until the next adventure",
)


def setback_lasts(bought: int) -> str:
    return _DURATIONS[bought - 1]


def counting_in(conditions: Iterable[Condition], parts: Iterable[Part]) -> list[Condition]:
    """The conditions that bear on a pool made of these parts, with nothing left to ask of them."""
    values = {fold(part.name) for part in parts if part.trait and part.amount > 0}
    return [replace(held, applies=None) for held in conditions if held.applies is None or fold(held.applies) in values]


def general_modifier(conditions: Iterable[Condition]) -> int:
    """Aurora has no damage track: injuries are conditions, and this is what they come to in every test."""
    return sum(condition.modifier for condition in counting_in(conditions, ()))


def signed_for(sign: Literal[-1, 1], typed: str, halves: int) -> int:
    """A setback's or an advantage's modifier. Typed with no sign, it goes the only way that it can."""
    if halves * sign < 0 and plain(typed).startswith(("+", "-")):
        rule = "An advantage adds dice" if sign > 0 else "A setback or a disadvantage takes dice away"
        raise Refusal(f"{rule}, so it cannot be {quote(typed)}. Write `{write_modifier(-halves)}`.")
    return sign * abs(halves)
