"""The chances of a roll's totals, and the bands in which a chart shows them."""

import pytest

from engine.notation.totals import totals_of
from engine.reading.rolls.general_notation import read_notation


def totals(text):
    return totals_of(read_notation(text).root)


@pytest.mark.parametrize(
    ("text", "lowest", "highest", "mean"),
    [
        ("d%", 1, 100, 50.5),
        ("4dF", -4, 4, 0),
        ("{d4, d6}", 2, 10, 6),
        ("2d4kl1", 1, 4, 30 / 16),
        ("201d2", 201, 402, 301.5),
        ("0d6kh1", 0, 0, 0),
    ],
)
def test_the_range_and_the_mean(text, lowest, highest, mean):
    found = totals(text)
    assert (found.lowest, found.highest, found.mean) == (lowest, highest, pytest.approx(mean))


def test_a_few_totals_have_a_band_each():
    assert list(totals("d14").bands(10)) == [(total, total, pytest.approx(1 / 14)) for total in range(1, 15)]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("d20+10", [(11, 15), (16, 20), (21, 25), (26, 30)]),
        ("d21", [(1, 6), (7, 12), (13, 18), (19, 21)]),
        ("d20-10", [(-9, -5), (-4, 0), (1, 5), (6, 10)]),
    ],
)
def test_many_totals_share_even_bands_that_stop_at_the_highest(text, runs):
    each = 1 / (runs[-1][1] - runs[0][0] + 1)
    assert list(totals(text).bands(4)) == [(low, high, pytest.approx((high - low + 1) * each)) for low, high in runs]


def test_bands_leave_out_only_the_far_tails():
    found = totals("10d6")
    bands = list(found.bands(8))
    assert found.lowest < bands[0][0] < bands[-1][1] < found.highest
    assert sum(chance for _, _, chance in bands) > 0.999
    for low, high, chance in bands:
        assert chance == pytest.approx(sum(found.chances[total] for total in range(low, high + 1)))
