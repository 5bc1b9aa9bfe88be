"""Exact odds of general notation, by icepool."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, NamedTuple

from icepool import Die, Pool
from icepool.evaluator import SumEvaluator

from engine.notation.cost import explosion_depth
from engine.notation.expression import OPERATIONS, Group, Node, Operation, Pick, Threshold, kept


class Totals(NamedTuple):
    chances: dict[int, float]
    """By total, lowest first."""
    mean: float
    deviation: float
    die: Die

    @property
    def lowest(self) -> int:
        return min(self.chances)

    @property
    def highest(self) -> int:
        return max(self.chances)

    def chance_of(self, target: Threshold) -> float:
        meeting: int = sum(ways for total, ways in self.die.items() if target.is_met_by(total))
        throws: int = self.die.denominator()
        return meeting / throws

    def bands(self, most: int) -> Iterator[tuple[int, int, float]]:
        """Runs of totals with their chance. Where there are many totals, the far tails are left out."""
        if len(self.chances) <= most + 4:
            yield from ((total, total, chance) for total, chance in self.chances.items())
            return
        low, high = self.die.quantile_low(1, 2000), self.die.quantile_high(1999, 2000)
        width = -(-(high - low + 1) // most)
        sums = [0.0] * ((high - low) // width + 1)
        for total, chance in self.chances.items():
            if low <= total < low + width * len(sums):
                sums[(total - low) // width] += chance
        for band, chance in enumerate(sums):
            yield low + band * width, min(low + (band + 1) * width - 1, self.highest), chance


def totals_of(root: Node) -> Totals:
    try:
        die = _die(root)
    finally:
        Pool.clear_cache()  # It would otherwise keep every pool that anyone ever asked about.
    throws = die.denominator()
    chances = {total: ways / throws for total, ways in die.items()}
    return Totals(chances, float(die.mean()), math.sqrt(die.variance()), die)


def _die(node: Node) -> Die:
    if isinstance(node, int):
        return Die([node])
    if isinstance(node, Operation):
        return _die(node.left).binary_operator(_die(node.right), OPERATIONS[node.symbol])
    if isinstance(node, Pick):
        members = [_die(member) for member in node.members]
        if not node.selections:
            return reduce(operator.add, members)
        return Die([Pool(members)[kept(node.selections, len(members))].sum()])
    if node.selections:
        return _kept(node)
    if node.compounds:
        return _sum(node.count, _run(node, int).map(node.worth, star=False))
    return _sum(node.count, _run(node, node.worth))


def _one(group: Group) -> Die:
    """One die, once its rerolls are over."""
    die: Die = Die([group.bounded(face) for face in group.faces])
    if not group.reroll:
        return die
    return die.reroll(set(group.reroll), depth=1 if group.reroll_once else "inf")


def _run(group: Group, worth: Callable[[int], int]) -> Die:
    """What one die is worth, with all that it sets off."""
    one = _one(group)

    def followed_by(more: Die | int, less: int) -> Die:
        return one.map(lambda face: worth(face - less) + (more if face in group.explode else 0), star=False)

    explosions: Die | int = 0
    for _ in range(explosion_depth(group)):
        explosions = followed_by(explosions, int(group.penetrates))
    return followed_by(explosions, 0)


def _sum(count: int, die: Die) -> Die:
    if count <= 200:
        return count @ die
    # By halves, because icepool recurses once for each die.
    return _sum(count // 2, die) + _sum(count - count // 2, die)


def _kept(group: Group) -> Die:
    """An exploding group is so many dice that did not explode, beside some number that did."""
    one = _one(group)

    def total(dice: list[Die]) -> Any:
        if not dice:
            return 0
        return SumEvaluator(group.worth).evaluate(Pool(dice)[kept(group.selections, len(dice))])

    if group.compounds or not group.explode:
        return Die([total([_run(group, int)] * group.count)])
    calm = one.reroll(set(group.explode), depth="inf")
    exploded = one.reroll(lambda face: face not in group.explode, depth="inf")
    depth = explosion_depth(group)
    explosions = _sum(group.count, one.map(lambda face: int(face in group.explode)).explode([1], depth=depth))
    most = depth + 2 * group.count
    return explosions.clip(0, most).map(lambda extra: total([calm] * group.count + [exploded] * extra))
