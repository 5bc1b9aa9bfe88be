"""Rolling general notation."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.dice.source import Dice
from engine.notation.tree import OPERATIONS, Expression, Group, Node, Operation


class Throw(NamedTuple):
    """One group's dice, in the order in which they fell."""

    group: Group
    faces: Sequence[int]
    discarded: Collection[int]
    """The places of dice that were rerolled or dropped."""


def roll_notation(expression: Expression, dice: Dice) -> tuple[int, list[Throw]]:
    throws: list[Throw] = []
    return _value(expression.root, dice, throws), throws


def _value(node: Node, dice: Dice, throws: list[Throw]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        return OPERATIONS[node.symbol](_value(node.left, dice, throws), _value(node.right, dice, throws))
    throws.append(throw := _throw(node, dice))
    _, faces, discarded = throw
    if discarded:
        faces = [face for place, face in enumerate(faces) if place not in discarded]
    return sum(faces) if node.successes is None else sum(map(node.successes.__contains__, faces))


def _throw(group: Group, dice: Dice) -> Throw:
    faces = dice.roll(group.count, group.sides, group.lowest)
    discarded: set[int] = set()
    if group.reroll or group.explode:
        faces = _with_extra_dice(group, faces, dice, discarded)
    if group.select:
        standing = [place for place in range(len(faces)) if place not in discarded]
        standing.sort(key=faces.__getitem__)
        del standing[group.kept(len(standing))]
        discarded.update(standing)
    return Throw(group, faces, discarded)


def _with_extra_dice(group: Group, first: list[int], dice: Dice, discarded: set[int]) -> list[int]:
    """Each reroll and explosion adds a die at the end, as at a table, where the whole handful falls first."""
    faces, replacements = list(first), set[int]()
    for place, face in enumerate(faces):  # Grows as it goes.
        if face in group.reroll and not (group.reroll_once and place in replacements):
            discarded.add(place)
            replacements.add(len(faces))
        elif face not in group.explode:
            continue
        faces += dice.roll(1, group.sides, group.lowest)
    return faces
