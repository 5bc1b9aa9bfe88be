"""The pool that a Test comes to."""

import pytest

from engine.fights.conditions import Condition
from engine.lazuur.avatar import Sheet
from engine.lazuur.damage_trackers import Tracker
from engine.lazuur.pools import initiative_test, pool_for
from engine.lazuur.reading.lazuur_rolls import read_test
from tests.support.dice import Script

SHEET = Sheet({"Logic": 4})
TRACKER = Tracker(stun=7, assists={"Ygirr": 1, "Trudy": 2})
BLESSED, CURSED = Condition("Blessed", favour="boon"), Condition("Cursed", favour="bane")


def pool(text, tracker=None, conditions=()):
    return pool_for(read_test(text, SHEET)[0], tracker, conditions)


@pytest.mark.parametrize(
    ("text", "terms", "dice"),
    [
        ("logic", [("Logic", 4), ("assist", 3), ("wounds", -2), ("Dazed", -1)], 4),
        ("logic nowounds", [("Logic", 4), ("assist", 3), ("Dazed", -1)], 6),
        ("5d", [("", 5)], 5),
        ("5d wounds", [("", 5), ("wounds", -2)], 3),
    ],
)
def test_a_pool_lists_what_it_takes_from_the_character(text, terms, dice):
    made = pool(text, TRACKER, [Condition("Dazed", -1), BLESSED])
    assert [(part.name, part.amount) for part in made.parts] == terms
    assert made.dice == dice


@pytest.mark.parametrize(("modifier", "asked", "dice"), [(-6, -2, 0), (-4, 0, 0), (96, 100, 100), (97, 101, 100)])
def test_a_pool_rolls_from_no_dice_to_a_hundred(modifier, asked, dice):
    made = pool("logic", conditions=[Condition("Fated", modifier)])
    assert (made.asked, made.dice) == (asked, dice)
    assert made.roll(Script(*[5] * 101)).verdict.hits == dice


@pytest.mark.parametrize(
    ("text", "conditions", "hits"),
    [
        ("logic", [Condition("Dazed")], 2),
        ("logic", [BLESSED], 3),
        ("logic", [CURSED], 1),
        ("logic", [BLESSED, CURSED], 2),
        ("logic boon", [BLESSED], 3),
        ("logic bane", [CURSED], 1),
        ("logic boon", [BLESSED, CURSED], 2),
    ],
)
def test_boon_and_bane_from_conditions_cancel_and_never_stack(text, conditions, hits):
    assert pool(text, conditions=conditions).roll(Script(2, 3, 5, 6)).verdict.hits == hits


def test_a_boon_or_bane_keeps_its_reason():
    made = pool("logic", conditions=[BLESSED, CURSED])
    assert (made.boons, made.banes) == (["Blessed"], ["Cursed"])


def test_initiative_takes_wounds_but_no_assist():
    assert pool_for(initiative_test(Sheet({"Reaction": 3, "Intuition": 4})), TRACKER).dice == 5
