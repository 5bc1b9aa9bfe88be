"""Exact odds, uncached, beside icepool computing the same figures."""

from functools import partial

import icepool

from benchmarks.rig import side_by_side, time_each
from engine.aurora.margin_odds import pool_odds as aurora
from engine.lazuur.hit_odds import pool_odds as lazuur
from tests.engine.aurora.icepool_odds import icepool_odds as aurora_by_icepool
from tests.engine.lazuur.icepool_odds import icepool_odds as lazuur_by_icepool

PAIRS = {
    **{
        f"Lazuur {favour or ''}": (partial(lazuur, favour=favour), partial(lazuur_by_icepool, favour=favour))
        for favour in (None, "boon", "bane")
    },
    "Aurora": (lambda dice: aurora(2 * dice), lambda dice: aurora_by_icepool(2 * dice)),
}


def uncached(work, dice):
    icepool.Pool.clear_cache()
    return time_each(work, [dice])


def main():
    for name, (ours, theirs) in PAIRS.items():
        for dice in (5, 12, 30, 100):
            mine, peer = side_by_side(partial(uncached, ours, dice), partial(uncached, theirs, dice), rounds=41)
            times = f"{mine * 1e6:6.0f} µs   icepool {peer * 1e6:6.0f} µs"
            print(f"  {name:12} {dice:3} dice {times}   {peer / mine:5.1f} times")
