import pytest

from engine.aurora.throw import COSTS, Throw, buy_a_die, compare, margin_name, throw
from engine.dice.scores import Contest
from engine.refusal import Refusal
from tests.support.dice import Script


@pytest.mark.parametrize(
    ("thrown", "margin"),
    [
        (Throw(), None),
        (Throw((4, 4, 3, 3)), None),
        (Throw((1, 2, 3, 4, 5)), 0),
        (Throw((1, 6, 1, 6, 6)), 2),
        (Throw((6, 5, 4, 2), (3,)), 2),
        (Throw((6, 6, 1, 1), (3,)), 2),
        (Throw((1,) * 16), 1),
        (Throw((4, 4, 3, 3), bought=(6,)), 0),
        (Throw((1, 1, 1, 1, 6), bought=(1, 6)), 0),
        (Throw((4, 4, 3, 3), bought=(1, 6, 6)), 2),
        (Throw((6, 3, 3, 3), bought=(6,)), 1),
        (Throw((1, 1), bought=(6, 6)), None),
    ],
)
def test_the_margin(thrown, margin):
    assert thrown.margin == margin
    assert thrown.worth == (0 if margin is None else margin + 1)


def test_the_half_die_is_a_d3_and_comes_last():
    assert throw(5, Script(6, 5, 3)) == Throw((6, 5), (3,))
    with pytest.raises(AssertionError, match="d3"):
        throw(5, Script(3, 5, 6))


def test_only_a_success_that_was_bought_is_at_cost():
    assert Throw((6, 6), bought=(3,)).at_cost
    assert not Throw((6, 6), bought=(2,)).at_cost
    assert not Throw((6, 6, 6), bought=(2,)).at_cost


def test_six_dice_can_be_bought_and_each_raises_the_cost():
    thrown = Throw()
    assert thrown.cost is None
    for cost in COSTS:
        thrown = buy_a_die(thrown, Script(1))
        assert thrown.cost == cost
    with pytest.raises(Refusal, match="at most 6"):
        buy_a_die(thrown, Script())


def test_legendary_is_the_last_name():
    assert [margin_name(margin) for margin in (0, 5, 6, 97)] == ["Minimal", "Sublime", "Legendary", "Legendary"]


@pytest.mark.parametrize(
    ("initiator", "opponent", "contest"),
    [
        (0, 0, Contest(None)),
        (1, 0, Contest("initiator", 0)),
        (0, 1, Contest("opponent", 0)),
        (3, 0, Contest("initiator", 2)),
        (0, 3, Contest("opponent", 2)),
        (2, 2, Contest("initiator", 0)),
        (4, 2, Contest("initiator", 2)),
        (1, 2, Contest("opponent", 1)),
    ],
)
def test_opposed(initiator, opponent, contest):
    assert compare(initiator, opponent) == contest
