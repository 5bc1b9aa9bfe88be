"""The table of difficulties."""

from engine.aurora.reading.aurora_rolls import read_test
from engine.aurora.values import pool_for

STEPS = ("trivial", "easy", "routine", "challenging", "intense", "formidable", "severe", "insane", "herculean")


def test_each_step_of_difficulty_costs_one_die():
    pools = [pool_for(read_test(f"7d {step}", None)[0]) for step in STEPS]
    assert [pool.halves / 2 for pool in pools] == [9, 8, 7, 6, 5, 4, 3, 2, 1]
