"""What general notation is read into."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from engine.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Group:
    """Like dice, such as `4d6ro1kh3`. They are rerolled, then explode, then are kept, then are counted."""

    count: int
    sides: int
    lowest: int = 1
    reroll: range = range(0)
    reroll_once: bool = False
    explode: range = range(0)
    select: str = ""
    """`kh`, `kl`, `dh` or `dl`."""
    selected: int = 0
    successes: range | None = None

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    def kept(self, rolled: int) -> slice:
        """Which of so many dice count, from lowest to highest."""
        few = min(self.selected, rolled)
        match self.select:
            case "kh":
                return slice(rolled - few, rolled)
            case "kl":
                return slice(0, few)
            case "dh":
                return slice(0, rolled - few)
        return slice(few, rolled)


@dataclass(frozen=True, slots=True)
class Operation:
    symbol: str
    left: "Node"
    right: "Node"


Node: TypeAlias = int | Group | Operation


class Expression(NamedTuple):
    root: Node
    groups: tuple[Group, ...]
    """In the order in which they are written and rolled."""
    around: tuple[str, ...]
    """The text before each group's faces, and after the last."""
    need: int | None
    rest: str

    @property
    def dice(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def counts_successes(self) -> bool:
        return bool(self.groups) and all(group.successes is not None for group in self.groups)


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
