"""Judging what exact odds would cost, before any is computed."""

from math import ceil, log, log10
from typing import NamedTuple

from engine.notation.tree import Group, Node, Operation
from engine.refusal import Refusal

BUDGET = 12_000_000
"""In steps of roughly one multiplication of weights; about half a second."""
LIGHT = 200_000
"""Steps that nobody waits for: about 10 ms."""
NEGLIGIBLE = 1e-9
"""An explosion is followed until going on is less likely than this, far below what a percentage shows."""

_LARGEST = 10**15


class _Size(NamedTuple):
    """Upper bounds for one distribution."""

    low: int
    high: int
    outcomes: int
    digits: float
    """Of its weights, which make every step dearer as they grow."""
    steps: float


def check_cost(root: Node) -> float:
    """The steps that the odds would take, if they are within the budget."""
    size = _size(root)
    steps = size.steps + 60 * size.outcomes * _dearness(size.digits)
    _check(steps)
    return steps


def explosion_depth(group: Group) -> int:
    if not group.explode:
        return 0
    again = len(group.explode) / group.sides
    if group.reroll:
        stay = (
            sum(face not in group.reroll for face in group.explode) if len(group.explode) < 1000 else len(group.explode)
        )
        kept = group.sides - len(group.reroll)
        again = stay / group.sides + len(group.reroll) / group.sides * again if group.reroll_once else stay / kept
    return ceil(log(NEGLIGIBLE) / log(min(again, 0.999999))) if again else 0


def _check(steps: float) -> None:
    if steps > BUDGET:
        raise Refusal("Exact odds for that would take too long. Try fewer dice, or fewer sides.")


def _dearness(digits: float) -> float:
    return 1 + digits / 150


def _size(node: Node) -> _Size:
    if isinstance(node, int):
        size = _Size(node, node, 1, 0, 0)
    else:
        size = _operation(node) if isinstance(node, Operation) else _group(node)
    if max(-size.low, size.high) > _LARGEST:
        raise Refusal("Those totals are too large to chart. Try smaller numbers.")
    _check(size.steps)
    return size


def _operation(node: Operation) -> _Size:
    left, right = _size(node.left), _size(node.right)
    if node.symbol == "+":
        ends = [left.low + right.low, left.high + right.high]
    elif node.symbol == "-":
        ends = [left.low - right.high, left.high - right.low]
    elif node.symbol == "*":
        ends = [one * other for one in left[:2] for other in right[:2]]
    else:
        ends = [-max(-left.low, left.high), max(-left.low, left.high)]
    pairs, digits = left.outcomes * right.outcomes, left.digits + right.digits
    outcomes = min(pairs, max(ends) - min(ends) + 1)
    steps = (3 * pairs + 100 * outcomes) * _dearness(digits)
    return _Size(min(ends), max(ends), outcomes, digits, left.steps + right.steps + steps)


def _group(group: Group) -> _Size:
    depth, counting = explosion_depth(group), group.successes is not None
    low, high = (0, 1) if counting else (group.faces[0], group.faces[-1])
    reach = (high - low + 1) * (depth + 1)
    digits = log10(group.sides) * (1 + bool(group.reroll)) * (depth + 1) * group.count
    steps = 300.0 * group.sides + 100 * depth * (reach * len(group.explode) + group.sides)
    if group.select:
        dice = group.count + (depth + 2 * group.count) * bool(depth)
        kept = len(range(dice)[group.kept(dice)])
        pools = dice - group.count + 1
        one_pool = group.sides * (dice + 1) * (kept * reach / (depth + 1) + 100) * min(kept + 1, 1 + dice / 2)
        steps += pools * (one_pool * (1 + bool(depth) * group.count) + 40 * group.sides**2 + 10 * dice**2)
        return _Size(
            min(0, kept * low), kept * high, kept * (high - low + 1) + 1, digits, steps * _dearness(digits / 4)
        )
    outcomes = group.count * (reach - 1) + 1
    steps += max(0, group.count - 1) * outcomes * (reach + (8 if counting else 30)) * _dearness(digits / 5)
    return _Size(min(low, low * (depth + 1)) * group.count, high * (depth + 1) * group.count, outcomes, digits, steps)
