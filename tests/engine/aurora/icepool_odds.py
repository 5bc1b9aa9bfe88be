"""Aurora's odds by icepool: the oracle for tests, and the benchmark's peer.

A Margin is at least n - k when the highest k of n dice reach 15, which suits icepool's keep-highest sums.
"""

from icepool import Die, Pool

from engine.aurora.margin_odds import PoolOdds


def icepool_odds(halves):
    """The same figures as `pool_odds`, for a pool of at least half a die."""
    whole, half = divmod(halves, 2)
    dice, d6 = whole + half, Die(range(1, 7))  # A new die, since a die remembers its sums.
    pool = Pool({d6: whole, Die(range(1, 4)): 1}) if half else d6.pool(whole)
    margins, reached = {}, 0
    for kept in range(min(dice, 3), min(dice, 15) + 1):
        total = pool.highest(kept).sum()
        before, reached = reached, total.quantity(">=", 15)
        if reached > before:
            margins[dice - kept] = reached - before
    # The last sum is of every die, or else of fifteen, which cannot fail. Either way it decides what buying does.
    throws, total, after_buying = total.denominator(), total.clip(max_outcome=15), []
    for _ in range(3):
        total += d6
        after_buying.append(total.quantity(">=", 15))
    return PoolOdds(throws, margins, after_buying)
