"""Judging what exact odds would cost, before any is computed."""

from functools import partial, reduce
from math import ceil, log, log10, prod
from typing import NamedTuple

from engine.notation.expression import Group, Node, Operation, Pick, kept
from engine.refusal import Refusal

BUDGET = 12_000_000
"""In steps of roughly one multiplication of weights; about half a second."""
LIGHT = 600_000
"""Steps that nobody waits for: at most some 30 ms, and enough for `5d10!k2`."""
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
        stay = len(group.explode)
        if stay < 1000:  # More would be slow to count, and all of them is an upper bound.
            stay = len([face for face in group.explode if face not in group.reroll])
        if group.reroll_once:
            again = stay / group.sides + len(group.reroll) / group.sides * again
        else:
            again = stay / (group.sides - len(group.reroll))
    if not again:
        return 0
    return ceil(log(NEGLIGIBLE) / log(min(again, 0.999999)))


def _check(steps: float) -> None:
    if steps > BUDGET:
        raise Refusal("Exact odds for that would take too long. Try fewer dice, or fewer sides.")


def _dearness(digits: float) -> float:
    return 1 + digits / 150


def _size(node: Node) -> _Size:
    if isinstance(node, int):
        size = _Size(node, node, 1, 0, 0)
    elif isinstance(node, Operation):
        size = _operation(node)
    elif isinstance(node, Pick):
        size = _pick(node)
    else:
        size = _group(node)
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


def _pick(pick: Pick) -> _Size:
    if not pick.selections:
        return _size(reduce(partial(Operation, "+"), pick.members))
    sizes = [_size(member) for member in pick.members]
    count = _kept_of(pick, len(sizes))
    low, high = min(size.low for size in sizes), max(size.high for size in sizes)
    values, digits = sum(size.outcomes for size in sizes), sum(size.digits for size in sizes)
    outcomes = min(count * (high - low) + 1, prod(size.outcomes for size in sizes))
    # Each value is tried against every set of members that could still be above it.
    steps = values * 3 ** min(len(sizes), 20) * (60 + outcomes) + 10 * values**2
    steps = sum(size.steps for size in sizes) + steps * _dearness(digits)
    return _Size(count * low, count * high, outcomes, digits, steps)


def _group(group: Group) -> _Size:
    depth, counting = explosion_depth(group), group.successes is not None
    low, high = group.faces[0], group.faces[-1]
    if group.penetrates:
        low -= 1
    values = (high - low + 1) * (depth + 1) if group.compounds else group.sides
    if counting:
        low, high = -1 if group.failures else 0, 1
    span = high - low + 1
    reach = span * (depth + 1)
    throws = 2 if group.reroll else 1
    digits = log10(group.sides) * throws * (depth + 1) * group.count
    steps = 300.0 * group.sides + 100 * depth * (max(reach, values) * len(group.explode) + group.sides)
    ends = min(0, low * (depth + 1) * group.count), high * (depth + 1) * group.count
    if not group.selections:
        outcomes = group.count * (reach - 1) + 1
        steps += max(0, group.count - 1) * outcomes * (reach + (8 if counting else 30)) * _dearness(digits / 5)
        return _Size(*ends, outcomes, digits, steps)
    if group.compounds or not depth:
        count = _kept_of(group, group.count)
        steps += _pool_steps(values, group.count, count, reach)
        return _Size(*ends, count * reach + 1, digits, steps * _dearness(digits / 4))
    # There is a pool for each number of explosions. Dice that explode on one face only add nothing to its work.
    extra = depth + 2 * group.count
    count = _kept_of(group, group.count + extra)
    one_pool = _pool_steps(group.sides, group.count, min(count, group.count), span) / 2 + 200 * (group.count + extra)
    if len(group.explode) > 1:
        one_pool += _pool_steps(len(group.explode), extra, count, span) / 2
    return _Size(*ends, count * span + 1, digits, (steps + (extra + 1) * one_pool) * _dearness(digits / 4))


def _kept_of(group: Group | Pick, dice: int) -> int:
    return len(range(dice)[kept(group.selections, dice)])


def _pool_steps(values: int, dice: int, count: int, span: int) -> float:
    """To keep `count` of so many dice, which have so many `values`, and whose worth varies over a `span`."""
    return values * (dice + 1) * (count * span + 100) * min(count + 1, 1 + dice / 2) + 40 * values**2 + 10 * dice**2
