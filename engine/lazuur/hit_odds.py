"""Exact odds of a pool.

Each figure hangs on the count of one face and on little else. So throws are sorted into a few classes for each count,
and the rules judge one throw of each class.
"""

from math import comb
from typing import NamedTuple

from engine.lazuur.hits import Favour, can_take_critical, judge, shift_of


class PoolOdds(NamedTuple):
    """Numbers of throws, out of `throws`."""

    throws: int
    hits: list[int]
    """With exactly 0, 1, 2, ... hits."""
    glitch: int
    """Critical Glitches included."""
    critical_glitch: int
    critical_success: int
    critical_on_offer: int
    """Where Take the critical would make one."""


def pool_odds(dice: int, favour: Favour) -> PoolOdds:
    # One die changes at most, so fewer than this many 1s or 6s never reach half.
    counts = range(max(0, (dice - 1) // 2), dice + 1)
    return PoolOdds(6**dice, _hits(dice, favour), *_glitches(dice, counts, favour), *_criticals(dice, counts, favour))


def _hits(dice: int, favour: Favour) -> list[int]:
    throws = [0] * (dice + 1)
    for fell in range(dice + 1):
        failed = dice - fell
        throws[judge(0, failed, fell, 0, shift_of(0, failed, fell, 0, favour))[0]] += comb(dice, fell) << dice + failed
    return throws


def _glitches(dice: int, counts: range, favour: Favour) -> tuple[int, int]:
    """Beside the 1s, it matters only whether no die hit, one did, or more."""
    glitches = critical = 0
    for ones in counts:
        others, places = dice - ones, comb(dice, ones)
        no_hit = 3**others
        one_hit = 2 * others * no_hit // 3
        for fell, ways in (0, no_hit), (1, one_hit), (2, 5**others - no_hit - one_hit):
            if ways:
                hits, glitch, _ = judge(ones, others - fell, fell, 0, shift_of(ones, others - fell, fell, 0, favour))
                if glitch:
                    glitches += places * ways
                    critical += 0 if hits else places * ways
    return glitches, critical


def _criticals(dice: int, counts: range, favour: Favour) -> tuple[int, int]:
    """Beside the 6s, it matters only whether no die shows a 5, all do, or some."""
    criticals = on_offer = 0
    for sixes in counts:
        others, places = dice - sixes, comb(dice, sixes)
        no_five, all_fives = 4**others, min(others, 1)
        for fives, ways in (0, no_five), (others, all_fives), (1, 5**others - no_five - all_fives):
            if ways:
                if judge(0, others - fives, fives, sixes, shift_of(0, others - fives, fives, sixes, favour))[2]:
                    criticals += places * ways
                elif favour == "boon" and can_take_critical(0, others - fives, fives, sixes):
                    on_offer += places * ways
    return criticals, on_offer
