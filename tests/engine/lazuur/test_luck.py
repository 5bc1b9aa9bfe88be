"""Spending, regaining and burning Luck, down to the last point."""

import pytest

from engine.lazuur.avatar import Sheet
from engine.lazuur.damage_trackers import Tracker, burn_luck, luck_left, regain_luck, spend_luck
from engine.refusal import Refusal

SHEET = Sheet({"Luck": 3})


def test_the_last_point_can_be_spent_and_no_more():
    spent = spend_luck(SHEET, Tracker(luck_spent=1), 2)
    assert luck_left(SHEET, spent) == 0
    with pytest.raises(Refusal, match="only 0 left"):
        spend_luck(SHEET, spent, 1)


def test_luck_lowered_below_what_was_spent_leaves_no_debt():
    overspent = Tracker(luck_spent=5)
    assert luck_left(SHEET, overspent) == 0
    assert luck_left(SHEET, regain_luck(SHEET, overspent, 1)) == 1


def test_all_luck_can_be_burned_and_no_more():
    sheet, tracker = burn_luck(SHEET, Tracker(), 3)
    assert (sheet.rating("Luck"), luck_left(sheet, tracker)) == (0, 0)
    with pytest.raises(Refusal, match="the sheet has only 3"):
        burn_luck(SHEET, Tracker(), 4)
