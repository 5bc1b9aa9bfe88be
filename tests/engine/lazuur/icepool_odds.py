"""Lazuur's odds by icepool: an oracle for the tests, and the benchmark's peer."""

from icepool import Die


def icepool_odds(dice, favour):
    """The chance of exactly 0, 1, 2, ... hits, then of a Glitch, a Critical Glitch and a Critical Success.

    Sums of two-sided dice are icepool's quickest route, far ahead of evaluating the whole pool.
    """

    def count(of, out_of, dice=dice):
        return dice @ Die({1: of, 0: out_of - of})

    def at_least(die, number):
        return float(die.probability(">=", number))

    half, hits, ones = (dice + 1) // 2, count(2, 6), count(1, 6)
    sixes, no_hit = ones, float(hits.probability(0))
    ones_of_misses = None if favour == "boon" else count(1, 4)
    if favour == "boon":
        all_hit = float(hits.probability(dice) * count(1, 2).probability(half - 1))
        figures = [at_least(ones, half + 1), 0, at_least(sixes, half) + all_hit]
        hits = (hits + 1).clip(0, dice)
    elif favour == "bane":
        unchanged = no_hit * float(ones_of_misses.probability(half - 1))
        one_hit = float(hits.probability(1)) * at_least(count(1, 4, dice - 1), half - 1)
        figures = [
            at_least(ones, half - 1) - unchanged,
            no_hit * at_least(ones_of_misses, half) + one_hit,
            at_least(sixes, half + 1),
        ]
        hits = (hits - 1).clip(0, dice)
    else:
        figures = [at_least(ones, half), no_hit * at_least(ones_of_misses, half), at_least(sixes, half)]
    return [float(hits.probability(number)) for number in range(dice + 1)] + figures
