"""Rolling general notation."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.dice.source import Dice
from engine.notation.tree import OPERATIONS, Expression, Group, Node, Operation, Pick, Selection, kept


class Throw(NamedTuple):
    """One group's dice, in the order in which they fell. A face out of bounds is followed by the new."""

    group: Group
    faces: Sequence[int]
    discarded: Collection[int] = ()
    """The places of dice that were rerolled, changed or dropped."""
    values: Sequence[int] | None = None
    """What each face's die came to, where that is not simply the face."""
    penetrations: int = 0


def roll_notation(expression: Expression, dice: Dice) -> tuple[int, list[Throw]]:
    throws: list[Throw] = []
    return _value(expression.root, dice, throws), throws


def _value(node: Node, dice: Dice, throws: list[Throw]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        return OPERATIONS[node.symbol](_value(node.left, dice, throws), _value(node.right, dice, throws))
    if isinstance(node, Pick):
        return _picked(node, dice, throws)
    throw, values = _throw(node, dice)
    throws.append(throw)
    return sum(values) if node.successes is None else sum(map(node.worth, values))


def _picked(pick: Pick, dice: Dice, throws: list[Throw]) -> int:
    totals, starts = [], [len(throws)]
    for member in pick.members:
        totals.append(_value(member, dice, throws))
        starts.append(len(throws))
    for member_place in _dropped(pick.selections, range(len(totals)), totals):
        totals[member_place] = 0
        for place in range(starts[member_place], starts[member_place + 1]):
            throws[place] = throws[place]._replace(discarded=range(len(throws[place].faces)))
    return sum(totals)


def _dropped(selections: Sequence[Selection], places: Collection[int], values: Sequence[int]) -> list[int]:
    ranked = sorted(places, key=values.__getitem__)
    del ranked[kept(selections, len(ranked))]
    return ranked


def _throw(group: Group, dice: Dice) -> tuple[Throw, Sequence[int]]:
    """The throw, and the values of the dice that count."""
    faces = dice.roll(group.count, group.sides, group.lowest)
    if group.compounds or group.penetrates:
        return _throw_runs(group, faces, dice)
    discarded: set[int] = set()
    if group.reroll or group.explode:
        faces, _ = _with_extra_dice(group, faces, dice, discarded)
    elif group.is_bounded:
        faces = _with_bounds(group, faces, discarded)
    if group.selections:
        standing = [place for place in range(len(faces)) if place not in discarded] if discarded else range(len(faces))
        discarded.update(_dropped(group.selections, standing, faces))
    values = [face for place, face in enumerate(faces) if place not in discarded] if discarded else faces
    return Throw(group, faces, discarded), values


def _throw_runs(group: Group, first: list[int], dice: Dice) -> tuple[Throw, Sequence[int]]:
    """For dice whose explosions compound or penetrate, so that a face is not a die's value."""
    discarded: set[int] = set()
    faces, origins = _with_extra_dice(group, first, dice, discarded)
    owners = origins if group.compounds else range(len(faces))
    totals, begun, penetrating = [0] * len(faces), set[int](), set[int]()
    for place, face in enumerate(faces):
        if place not in discarded:
            if group.penetrates and origins[place] in begun:
                penetrating.add(place)
            begun.add(origins[place])
            totals[owners[place]] += face - (place in penetrating)
    standing = {owners[place] for place in range(len(faces)) if place not in discarded}
    standing -= set(_dropped(group.selections, standing, totals))
    discarded.update(place for place in range(len(faces)) if owners[place] not in standing)
    throw = Throw(group, faces, discarded, [totals[owner] for owner in owners], len(penetrating - discarded))
    return throw, [totals[owner] for owner in standing]


def _with_extra_dice(group: Group, first: list[int], dice: Dice, discarded: set[int]) -> tuple[list[int], list[int]]:
    """All the faces, and for each the place of the first die that it comes from.

    Each reroll and explosion adds a die at the end, as at a table, where the whole handful falls first.
    """
    faces, origins, replacements = list(first), list(range(len(first))), set[int]()
    for place, face in enumerate(faces):  # Grows as it goes.
        if face in group.reroll and not (group.reroll_once and place in replacements):
            discarded.add(place)
            replacements.add(len(faces))
        elif face not in group.explode:
            continue
        faces += dice.roll(1, group.sides, group.lowest)
        origins.append(origins[place])
    return faces, origins


def _with_bounds(group: Group, first: list[int], discarded: set[int]) -> list[int]:
    faces: list[int] = []
    for face in first:
        if group.bounded(face) != face:
            discarded.add(len(faces))
            faces.append(face)
        faces.append(group.bounded(face))
    return faces
