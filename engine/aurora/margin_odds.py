"""Exact odds of a pool.

Throws are sorted into classes a face at a time, from the 6s down, just as a Margin is counted. A class is settled the
moment it reaches the target, whatever its lower dice show. So only totals under 15 are ever carried on, and a pool of
a hundred dice has no more classes than one of fifteen.
"""

from itertools import accumulate
from math import comb
from operator import sub
from typing import NamedTuple, TypeAlias

from engine.aurora.throw import HALF_SIDES, SIDES, TARGET, dice_needed

BUYS = 3

_Classes: TypeAlias = dict[tuple[int, int], int]
"""The ways to be short of the target, by the total so far and the number of dice still to place."""


class PoolOdds(NamedTuple):
    throws: int
    margins: dict[int, int]
    """The number of throws with each Margin that can occur."""
    after_buying: list[int]
    """The successes with 1, 2 and 3 dice bought, out of `throws` times 6, 36 and 216."""

    @property
    def successes(self) -> int:
        return sum(self.margins.values())


def pool_odds(halves: int) -> PoolOdds:
    whole, half = divmod(halves, 2)
    throws = SIDES**whole * HALF_SIDES**half
    margins: dict[int, int] = {}
    short: _Classes = {(0, whole): 1}
    for face in range(SIDES, 1, -1):
        if half and face == HALF_SIDES:
            # Every die still to place shows 3 or less, so from here on the d3 is one of them.
            # Where higher dice have already reached the target, it is left over whatever it shows.
            short = {(total, left + 1): ways for (total, left), ways in short.items()}
            margins = {margin + 1: ways * HALF_SIDES for margin, ways in margins.items()}
        short = _place(face, short, margins)
    failures = _place_ones(short, margins)
    return PoolOdds(throws, margins, _after_buying(failures, throws))


def _place(face: int, short: _Classes, margins: dict[int, int]) -> _Classes:
    """Splits each class by how many dice show this face. Those that reach the target are added to `margins`."""
    still_short = short.copy()  # Where none does, the class stays as it is.
    for (total, left), ways in short.items():
        if not left:
            continue
        needed, reaching = dice_needed(total, face), face**left - (face - 1) ** left
        for fell in range(1, needed if needed <= left else left + 1):
            places, key = comb(left, fell), (total + fell * face, left - fell)
            still_short[key] = still_short.get(key, 0) + ways * places
            reaching -= places * (face - 1) ** (left - fell)
        if reaching:
            margins[left - needed] = margins.get(left - needed, 0) + ways * reaching
    return still_short


def _place_ones(short: _Classes, margins: dict[int, int]) -> list[int]:
    """Every die still to place shows a 1. Returns the number of failures with each total."""
    failures = [0] * TARGET
    for (total, left), ways in short.items():
        if (margin := left - dice_needed(total, 1)) >= 0:
            margins[margin] = margins.get(margin, 0) + ways
        else:
            failures[total + left] += ways
    return failures


def _after_buying(failures: list[int], throws: int) -> list[int]:
    successes = []
    for _ in range(BUYS):
        # One more die brings each total from any of the six below it: a difference of two running sums.
        below = list(accumulate(failures[:-1], initial=0))
        failures, throws = list(map(sub, below, [0] * SIDES + below)), throws * SIDES
        successes.append(throws - sum(failures))
    return successes
