"""Modifiers at their edges: each is obeyed or refused, and none is passed over."""

import pytest

from engine.notation.expression import Threshold, roll_notation
from engine.reading.rolls.general_notation import read_notation
from engine.refusal import Refusal
from tests.support.dice import Script


@pytest.mark.parametrize(
    ("text", "faces", "total", "discarded"),
    [
        ("3d6kh5", [1, 2, 3], 6, []),
        ("3d6dh5", [1, 2, 3], 0, [0, 1, 2]),
        ("3d6kl2", [3, 1, 2], 3, [0]),
        ("3d6kh0", [1, 2, 3], 0, [0, 1, 2]),
        ("2d6max4", [6, 2], 6, [0]),
        ("1d6min3max3", [6], 3, [0]),
        ("2d6!=3", [3, 6, 1], 10, []),
        ("2d6!!kl1", [6, 2, 3], 2, [0, 2]),
        ("1d2ro1!", [1, 2, 1, 1], 3, [0, 2]),
        ("2d6>=6", [6, 5], 1, []),
    ],
)
def test_the_total_and_the_dice_that_are_struck_out(text, faces, total, discarded):
    dice = Script(*faces)
    rolled, (throw,) = roll_notation(read_notation(text), dice)
    assert (rolled, sorted(throw.discarded), dice.left) == (total, discarded, [])


@pytest.mark.parametrize(("text", "number"), [("2d6>=7", 7), ("6d10t8>=2", 2), ("2d6kh>=9", 9)])
def test_a_comparison_that_cannot_be_for_each_die_is_for_the_total(text, number):
    assert read_notation(text).target == Threshold(">=", number)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4d6ro1ro2", "repeats a modifier"),
        ("4d6kh>=3", "not complete, or not supported"),
        ("4d6min>=3", "not complete, or not supported"),
        ("4d6ro", "not complete, or not supported"),
        ("4d6t", "not complete, or not supported"),
        ("4d6!>=", "not complete, or not supported"),
        ("2d6ro<=6", "every face is rerolled"),
        ("2d6rr<=4!>=4", "every face is rerolled"),
        ("6d10t7f=8", "needs other faces that succeed"),
        ("4d6min2ro3", "before rerolls"),
        ("2d6!!kh1>=9", "each die or the total"),
    ],
)
def test_a_modifier_that_cannot_be_obeyed_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_notation(text)
