from collections import Counter
from itertools import accumulate, product

import pytest

from engine.aurora.margin_odds import pool_odds
from engine.aurora.throw import Throw
from tests.engine.aurora.icepool_odds import icepool_odds

D6 = range(1, 7)


def every_throw(halves):
    whole, half = divmod(halves, 2)
    return product(product(D6, repeat=whole), product(range(1, 4), repeat=half))


def margin_by_the_book(faces):
    totals = accumulate(sorted(faces, reverse=True))
    return next((len(faces) - used for used, total in enumerate(totals, 1) if total >= 15), None)


def test_five_dice():
    odds = pool_odds(10)
    assert (odds.successes, odds.throws) == (6054, 7776)


@pytest.mark.parametrize("halves", range(12))
def test_margins_match_brute_force(halves):
    throws = [Throw(*faces) for faces in every_throw(halves)]
    margins = [thrown.margin for thrown in throws]
    assert margins == [margin_by_the_book(thrown.pool) for thrown in throws]
    odds = pool_odds(halves)
    assert odds.throws == len(throws)
    assert odds.margins == Counter(margin for margin in margins if margin is not None)


@pytest.mark.parametrize("halves", range(6))
def test_buying_matches_brute_force(halves):
    assert pool_odds(halves).after_buying == [
        sum(
            Throw(*faces, bought).margin is not None
            for faces in every_throw(halves)
            for bought in product(*[D6] * dice)
        )
        for dice in (1, 2, 3)
    ]


@pytest.mark.parametrize("halves", [*range(1, 34), 59, 60, 199, 200])
def test_odds_match_icepool(halves):
    assert pool_odds(halves) == icepool_odds(halves)
