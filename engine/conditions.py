"""Conditions: anything with a name that weighs on a character, in any game."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from engine.dice.part import Part


@dataclass(frozen=True)
class Condition:
    name: str
    modifier: int = 0
    """In the unit of the character's game."""
    rounds: int | None = None
    anchor: str | None = None
    """The fighter on whose turn it began. Each time that turn comes round again, a round has passed."""
    applies: str | None = None
    """`attack`, `defence`, `resistance` or the name of a trait. None is for every sheet test."""
    favour: Literal["boon", "bane"] | None = None


def condition_parts(conditions: Iterable[Condition]) -> list[Part]:
    return [Part(condition.modifier, condition.name) for condition in conditions if condition.modifier]


def run_down(
    conditions: Iterable[Condition], reached: Collection[str], fighters: Collection[str], *, new_round: bool
) -> tuple[Condition, ...]:
    """The conditions left once the turn has `reached` these fighters. With no anchor fighting, rounds count."""
    left = []
    for condition in conditions:
        lapped = condition.anchor in reached if condition.anchor in fighters else new_round
        if condition.rounds is None or not lapped:
            left.append(condition)
        elif condition.rounds > 1:
            left.append(replace(condition, rounds=condition.rounds - 1))
    return tuple(left)
