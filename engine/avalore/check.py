"""The 2d10 roll, its three bands and its criticals."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from engine.dice.scores import Part, total_of
from engine.dice.source import Dice

SIDES = 10
MIXED = 10
SUCCESS = 13
MARK = 12
"""What an attack, a Block, a Graze and a death save must reach."""

Critical: TypeAlias = Literal["Critical Success", "Critical Failure"]
Band: TypeAlias = Literal["Critical Success", "Success", "Mixed success", "Failure", "Critical Failure"]

_CRITICALS: dict[tuple[int, ...], Critical] = {(SIDES, SIDES): "Critical Success", (1, 1): "Critical Failure"}


class Roll(NamedTuple):
    faces: tuple[int, ...]
    parts: tuple[Part, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + total_of(self.parts)

    @property
    def critical(self) -> Critical | None:
        return _CRITICALS.get(self.faces)


Judge: TypeAlias = Callable[[Roll], Band]


def roll(dice: Dice, parts: Iterable[Part]) -> Roll:
    return Roll(tuple(dice.roll(2, SIDES)), tuple(parts))


def band(rolled: Roll) -> Band:
    if rolled.critical:
        return rolled.critical
    if rolled.total >= SUCCESS:
        return "Success"
    if rolled.total >= MIXED:
        return "Mixed success"
    return "Failure"


def against_mark(rolled: Roll, mark: int = MARK) -> Band:
    """Attacks, death saves and checks with a total to reach have no middle band."""
    if rolled.critical:
        return rolled.critical
    return "Success" if rolled.total >= mark else "Failure"


def succeeded(result: Band) -> bool:
    return result in ("Success", "Critical Success")


def progress(rolled: Roll) -> int:
    """Avalore has no extended tests. Ours count each point by which the total clears failure."""
    return max(0, rolled.total - MIXED + 1)


def every_roll(parts: Iterable[Part]) -> list[Roll]:
    """The hundred equally likely rolls."""
    bonus = tuple(parts)
    return [Roll(faces, bonus) for faces in product(range(1, SIDES + 1), repeat=2)]


def chances(parts: Iterable[Part], judge: Judge = band) -> dict[Band, float]:
    """Success and Failure include their criticals."""
    ways = Counter(map(judge, every_roll(parts)))
    ways["Success"] += ways["Critical Success"]
    ways["Failure"] += ways["Critical Failure"]
    order: tuple[Band, ...] = ("Success", "Mixed success", "Failure", "Critical Success", "Critical Failure")
    return {result: ways[result] / SIDES**2 for result in order if ways[result]}


DEATH_SAVE = "Death save"


LARGEST_MODIFIER = 999


class Check(NamedTuple):
    trait: str | None
    """A stat, a skill or the death save. None for bare dice."""
    modifiers: Sequence[Part]
    need: int | None = None
    """A total to reach, in place of the three bands."""
