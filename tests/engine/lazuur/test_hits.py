from collections import Counter
from itertools import product

import pytest

from engine.lazuur.hit_odds import PoolOdds, pool_odds
from engine.lazuur.hits import critical_instead, favour_of, throw
from tests.engine.lazuur.icepool_odds import icepool_odds

FAVOURS = [None, "boon", "bane"]


def by_the_book(faces, favour):
    """The rule text's steps, on the dice themselves."""
    faces = sorted(faces)
    if favour == "boon" and faces[0] < 5:
        faces[0] = 5
    elif favour == "boon" and faces[0] == 5:
        faces[0] = 6
    elif favour == "bane" and faces[-1] >= 5:
        faces[-1] = 1
    return sum(face >= 5 for face in faces), 2 * faces.count(1) >= len(faces), 2 * faces.count(6) >= len(faces)


@pytest.mark.parametrize(
    ("faces", "favour", "verdict"),
    [
        ([1, 2, 3, 5, 6], None, (2, False, False)),
        ([1, 1, 5, 2], None, (1, True, False)),
        ([1, 1, 5, 2, 2], None, (1, False, False)),
        ([6, 1], None, (1, True, True)),
        ([1, 1, 2, 3], "boon", (1, False, False)),
        ([5, 5], "boon", (2, False, True)),
        ([6, 6], "boon", (2, False, True)),
        ([1, 1, 3, 5, 6], "bane", (1, True, False)),
        ([1, 2, 3], "bane", (0, False, False)),
        ([], "boon", (0, False, False)),
    ],
)
def test_verdicts(faces, favour, verdict):
    assert throw(faces, favour).verdict == verdict


def test_a_glitch_with_no_hit_is_critical():
    assert throw([1, 2], None).verdict.critical_glitch
    assert throw([5], "bane").verdict.critical_glitch
    assert not throw([1, 5], None).verdict.critical_glitch


def test_boon_and_bane_cancel():
    assert [favour_of(boon, bane) for boon, bane in product((False, True), repeat=2)] == [None, "bane", "boon", None]


def test_the_critical_is_on_offer_only_where_it_makes_one():
    assert critical_instead(throw([2, 3, 5, 6], "boon")).verdict == (2, False, True)
    for faces, favour in ([2, 3, 5, 6], None), ([2, 3, 5, 5], "boon"), ([2, 5, 6, 6], "boon"), ([5, 5, 5, 6], "boon"):
        assert critical_instead(throw(faces, favour)) is None


@pytest.mark.parametrize("favour", FAVOURS)
@pytest.mark.parametrize("dice", [1, 2, 3, 4, 5])
def test_rolls_and_odds_agree_with_brute_force(dice, favour):
    hits, seen = [0] * (dice + 1), Counter()
    for faces in product(range(1, 7), repeat=dice):
        thrown = throw(faces, favour)
        verdict = thrown.verdict
        assert verdict == by_the_book(faces, favour)
        hits[verdict.hits] += 1
        seen.update(
            glitch=verdict.glitch, critical_glitch=verdict.critical_glitch, critical_success=verdict.critical_success
        )
        seen.update(critical_on_offer=critical_instead(thrown) is not None)
    assert pool_odds(dice, favour) == PoolOdds(6**dice, hits, **seen)


@pytest.mark.parametrize("favour", FAVOURS)
@pytest.mark.parametrize("dice", [6, 13, 20])
def test_odds_agree_with_icepool(dice, favour):
    odds = pool_odds(dice, favour)
    ours = [ways / odds.throws for ways in (*odds.hits, odds.glitch, odds.critical_glitch, odds.critical_success)]
    assert ours == pytest.approx(icepool_odds(dice, favour), rel=1e-12)


def test_no_dice_have_no_chance():
    assert pool_odds(0, "boon") == PoolOdds(1, [1], 0, 0, 0, 0)
