"""General notation as a tree of dice and arithmetic, and rolling it."""

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from engine.dice.source import Dice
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
        if value in self.successes:
            return 1
        return -1 if value in self.failures else 0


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


def _divide(left: int, right: int) -> int:
    if not right:
        raise Refusal("That divides by zero.")
    return left // right


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {">=": operator.ge, "<=": operator.le, "=": operator.eq}


# Rolling


@dataclass(slots=True)
class ThrownGroup:
    """One group's dice, in the order in which they fell. A face out of bounds is followed by the new."""

    group: Group
    faces: Sequence[int]
    discarded: Collection[int] = ()
    """The places of dice that were rerolled, changed or dropped."""
    values: Sequence[int] | None = None
    """What each face's die came to, where that is not simply the face."""
    penetrations: int = 0


def roll_notation(expression: Expression, dice: Dice) -> tuple[int, list[ThrownGroup]]:
    throws: list[ThrownGroup] = []
    return _value(expression.root, dice, throws), throws


def _value(node: Node, dice: Dice, throws: list[ThrownGroup]) -> int:
    if isinstance(node, Group):
        faces = dice.roll(node.count, node.sides, node.lowest)
        throw = ThrownGroup(node, faces)
        throws.append(throw)
        if node.is_plain:
            return sum(faces)
        values = _modify(throw, dice)
        return sum(values if node.successes is None else map(node.worth, values))
    if isinstance(node, Operation):
        return OPERATIONS[node.symbol](_value(node.left, dice, throws), _value(node.right, dice, throws))
    if isinstance(node, Pick):
        return _picked(node, dice, throws)
    return node


def _picked(pick: Pick, dice: Dice, throws: list[ThrownGroup]) -> int:
    totals, starts = [], [len(throws)]
    for member in pick.members:
        totals.append(_value(member, dice, throws))
        starts.append(len(throws))
    for member_place in _dropped(pick.selections, range(len(totals)), totals):
        totals[member_place] = 0
        for throw in throws[starts[member_place] : starts[member_place + 1]]:
            throw.discarded = range(len(throw.faces))
    return sum(totals)


def _dropped(selections: Sequence[Selection], places: Collection[int], values: Sequence[int]) -> list[int]:
    ranked = sorted(places, key=values.__getitem__)
    del ranked[kept(selections, len(ranked))]
    return ranked


def _modify(throw: ThrownGroup, dice: Dice) -> Sequence[int]:
    """Reroll, explode, bound and drop the throw's dice. Returns the values of those that count."""
    group = throw.group
    discarded: set[int] = set()
    throw.discarded = discarded
    if group.reroll or group.explode:
        origins = _add_extra_dice(throw, dice, discarded)
        if group.compounds or group.penetrates:
            return _values_of_runs(throw, origins, discarded)
    elif group.is_bounded:
        throw.faces = _with_bounds(group, throw.faces, discarded)
    faces = throw.faces
    if group.selections:
        standing = [place for place in range(len(faces)) if place not in discarded]
        discarded.update(_dropped(group.selections, standing, faces))
    if not discarded:
        return faces
    return [face for place, face in enumerate(faces) if place not in discarded]


def _values_of_runs(throw: ThrownGroup, origins: Sequence[int], discarded: set[int]) -> Sequence[int]:
    """For dice whose explosions compound or penetrate, so that a face is not a die's value."""
    group, places = throw.group, range(len(throw.faces))
    owners = origins if group.compounds else places
    totals, begun, penetrating = [0] * len(places), set[int](), set[int]()
    for place, face in enumerate(throw.faces):
        if place not in discarded:
            totals[owners[place]] += face
            if group.penetrates and origins[place] in begun:
                penetrating.add(place)
                totals[owners[place]] -= 1
            begun.add(origins[place])
    standing = {owners[place] for place in places if place not in discarded}
    standing -= set(_dropped(group.selections, standing, totals))
    discarded.update(place for place in places if owners[place] not in standing)
    throw.values, throw.penetrations = [totals[owner] for owner in owners], len(penetrating - discarded)
    return [totals[owner] for owner in standing]


def _add_extra_dice(throw: ThrownGroup, dice: Dice, discarded: set[int]) -> list[int]:
    """Returns, for each face, the place of the first die that it comes from.

    Each reroll and explosion adds a die at the end, as at a table, where the whole handful falls first.
    """
    group, faces = throw.group, list(throw.faces)
    origins, replacements = list(range(len(faces))), []
    for place, face in enumerate(faces):  # Grows as it goes.
        if face in group.reroll and not (group.reroll_once and place in replacements):
            discarded.add(place)
            replacements.append(len(faces))
        elif face not in group.explode:
            continue
        faces += dice.roll(1, group.sides, group.lowest)
        origins.append(origins[place])
    throw.faces = faces
    return origins


def _with_bounds(group: Group, first: Sequence[int], discarded: set[int]) -> list[int]:
    faces: list[int] = []
    for face in first:
        if group.bounded(face) != face:
            discarded.add(len(faces))
            faces.append(face)
        faces.append(group.bounded(face))
    return faces
