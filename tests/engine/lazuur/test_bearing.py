"""Which conditions and assists bear on a Test."""

import pytest

from engine.fights.conditions import Condition
from engine.lazuur.avatar import LazuurAbility, Sheet, Skill
from engine.lazuur.damage_trackers import Tracker, assisted, without_assists
from engine.lazuur.pools import (
    assist_purpose,
    assists_for,
    attack_test,
    block_test,
    conditions_on,
    defence_test,
    initiative_test,
    resistance_test,
    resistance_to,
)
from engine.lazuur.reading.lazuur_rolls import read_modifier, read_test
from engine.lazuur.recovery import recovery_test

SHEET = Sheet(skills={"Athletics": Skill(5, ("Climb",)), "Close Combat": Skill(2)})
NO_MODIFIER = read_modifier(None)
PURPOSES = ("attack", "defence", "resistance", "Drain")
TRAITS = ("Athletics", "Climb", "Strength", "Perception", "Body", "Armor")
CONDITIONS = [Condition("all", -1), *(Condition(name, -1, applies=name) for name in (*PURPOSES, *TRAITS))]
ASSISTED = Tracker(
    assists={"Friend": 1, "Healer": 2, "Shield": 3}, assisting={"Healer": "recovery", "Shield": "resistance"}
)


def typed(text):
    return read_test(text, SHEET)[0]


@pytest.mark.parametrize(
    ("test", "counted"),
    [
        (typed("5d"), set()),
        (typed("5d wounds"), set()),
        (typed("logic"), {"all"}),
        (typed("logic + 2 (Climb)"), {"all"}),
        (typed("athletics"), {"all", "Athletics", "Strength"}),
        (typed("climb"), {"all", "Athletics", "Climb", "Strength"}),
        (typed("perception"), {"all", "Perception"}),
        (typed("close combat"), {"all", "attack"}),
        (typed("exotic weapons"), {"all", "attack"}),
        (typed("dodge"), {"all", "defence"}),
        (typed("close combat (block)"), {"all", "defence", "Strength"}),
        (typed("resist"), {"resistance", "Body", "Armor"}),
        (typed("body + armor"), {"resistance", "Body", "Armor"}),
        (typed("drain"), {"Drain"}),
        (attack_test(SHEET, LazuurAbility("Bolt", "spell", damage=4, track="stun"), NO_MODIFIER), {"all", "attack"}),
        (defence_test(SHEET, "basic"), {"all", "defence"}),
        (resistance_test(SHEET, "drain"), {"Drain"}),
        (resistance_test(SHEET, "drain", 0, NO_MODIFIER), {"Drain"}),
        (resistance_test(SHEET, "body", 0, NO_MODIFIER), {"Body"}),
        (resistance_to(SHEET, LazuurAbility("Bolt", "spell", resist="willpower"), 0), set()),
    ],
)
def test_a_condition_counts_where_it_applies(test, counted):
    assert {condition.name for condition in conditions_on(test, CONDITIONS)} == counted


@pytest.mark.parametrize(
    ("test", "taken"),
    [
        (typed("5d"), {}),
        (typed("logic"), {"Friend": 1}),
        (typed("close combat"), {"Friend": 1}),
        (typed("dodge"), {}),
        (block_test(SHEET), {}),
        (initiative_test(SHEET), {}),
        (resistance_test(SHEET, "drain"), {}),
        (resistance_test(SHEET, "body"), {}),
        (typed("resist"), {"Shield": 3}),
        (recovery_test(SHEET, "stun", NO_MODIFIER), {"Friend": 1, "Healer": 2}),
    ],
)
def test_an_assist_is_taken_by_the_test_that_it_waits_for(test, taken):
    assert assists_for(test, ASSISTED) == taken


@pytest.mark.parametrize(
    ("text", "purpose"),
    [
        ("heal (recovery)", "recovery"),
        ("defense (block)", "resistance"),
        ("heal", "Heal"),
        ("negotiate", "Influence"),
        ("logic", None),
        ("3d", None),
    ],
)
def test_an_assists_specialization_says_what_it_waits_for(text, purpose):
    assert assist_purpose(typed(text)) == purpose


def test_a_helpers_new_assist_replaces_their_last_and_its_purpose():
    assert assists_for(typed("logic"), assisted(ASSISTED, "Healer", 4)) == {"Friend": 1, "Healer": 4}


def test_an_assist_with_no_hits_leaves_nothing_waiting():
    assert assisted(assisted(Tracker(), "Healer", 2, "recovery"), "Healer", 0, "recovery") == Tracker()


def test_using_one_assist_leaves_the_others_waiting():
    assert without_assists(ASSISTED, ["Friend", "Healer"]) == Tracker(
        assists={"Shield": 3}, assisting={"Shield": "resistance"}
    )
