"""What general notation is read into."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from engine.refusal import Refusal


class Selection(NamedTuple):
    kind: str
    """`kh`, `kl`, `dh` or `dl`."""
    number: int


def kept(selections: Sequence[Selection], rolled: int) -> slice:
    """Which of so many values count, from lowest to highest."""
    start, stop = 0, rolled
    for kind, number in selections:
        few = min(number, stop - start)
        match kind:
            case "kh":
                start = stop - few
            case "kl":
                stop = start + few
            case "dh":
                stop -= few
            case "dl":
                start += few
    return slice(start, stop)


@dataclass(frozen=True, slots=True)
class Group:
    """Like dice, such as `4d6ro1kh3`. They are rerolled, then explode, then are kept, then are counted."""

    count: int
    sides: int
    lowest: int = 1
    reroll: range = range(0)
    reroll_once: bool = False
    explode: range = range(0)
    compounds: bool = False
    """An explosion adds to its die, and is not a die of its own."""
    penetrates: bool = False
    """Each explosion counts for one less."""
    minimum: int | None = None
    maximum: int | None = None
    selections: tuple[Selection, ...] = ()
    successes: range | None = None
    failures: range = range(0)
    is_plain: bool = True
    """It has no modifier."""

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    @property
    def is_bounded(self) -> bool:
        return self.minimum is not None or self.maximum is not None

    def bounded(self, face: int) -> int:
        if self.minimum is not None and face < self.minimum:
            return self.minimum
        if self.maximum is not None and face > self.maximum:
            return self.maximum
        return face

    def worth(self, value: int) -> int:
        """What a die that is kept adds to the total."""
        if self.successes is None:
            return value
        return (value in self.successes) - (value in self.failures)


@dataclass(frozen=True, slots=True)
class Operation:
    symbol: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Pick:
    """Several totals, of which some are kept: `{1d8!, 1d6!}kh1`."""

    members: tuple["Node", ...]
    selections: tuple[Selection, ...]


Node: TypeAlias = int | Group | Operation | Pick


class Threshold(NamedTuple):
    """What a total must be, to succeed."""

    comparison: str
    """`>=`, `<=` or `=`."""
    number: int

    def is_met_by(self, total: int) -> bool:
        return _COMPARISONS[self.comparison](total, self.number)


class Expression(NamedTuple):
    root: Node
    groups: tuple[Group, ...]
    """In the order in which they are written and rolled."""
    around: tuple[str, ...]
    """The text before each group's faces, and after the last."""
    target: Threshold | None
    rest: str
    counts_successes: bool
    formula: str
    """All of `around`, as one text."""

    @property
    def dice(self) -> int:
        return sum(group.count for group in self.groups)


def divide(left: int, right: int) -> int:
    if not right:
        raise Refusal("That divides by zero.")
    return left // right


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
