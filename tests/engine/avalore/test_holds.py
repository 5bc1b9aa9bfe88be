"""Several grapples at once, and the human shield."""

import pytest

from engine.avalore.attack import Attack, Target, strike
from engine.avalore.combatant import check_parts
from engine.avalore.equipment import WEAPONS
from engine.avalore.exchange import Attempt, Effect, affect_target, combined, roll_maneuver
from engine.avalore.grapples import loose, seize
from engine.avalore.maneuvers import DISARM, PULL, opening_weapon
from engine.avalore.tracker import Tracker
from tests.support.combatants import combatant
from tests.support.dice import Script

ASH, HOSTAGE = combatant("ash"), combatant("hostage", held_by=("ogre",))
SLING = Attack(WEAPONS["Sling"])


def test_a_new_grapple_leaves_the_earlier_ones():
    scene = dict.fromkeys("abc", Tracker())
    for grappler, held in ("ab", "ac", "cb"):
        scene = seize(scene, grappler, held)
    assert (scene["a"].holding, scene["b"].held_by) == (("b", "c"), ("a", "c"))


@pytest.mark.parametrize(
    ("stance", "holding", "after"),
    [("shield", ("b",), None), ("shield", ("b", "c"), "shield"), ("evade", ("b",), "evade")],
)
def test_letting_go_ends_only_a_human_shield_with_nobody_left(stance, holding, after):
    scene = {"a": Tracker(stance=stance, holding=holding), "b": Tracker(held_by=("a",))}
    assert loose(scene, "a", "b")["a"].stance == after


def test_the_grappler_takes_the_penalty_too():
    assert sum(part.amount for part in check_parts(combatant(holding=("b",)), "Athletics")) == -3


@pytest.mark.parametrize(
    ("attacker", "stance", "held", "faces", "verdict", "shield"),
    [
        (ASH, "shield", [HOSTAGE], (6, 7), "Blocked", "hostage"),
        (ASH, "shield", [HOSTAGE], (6, 6), "Hit", None),
        (ASH, "shield", [], (), "Hit", None),
        (HOSTAGE, "shield", [HOSTAGE], (), "Hit", None),
        (ASH, None, [HOSTAGE], (), "Hit", None),
        (ASH, "block", [HOSTAGE], (9, 9), "Blocked", None),
    ],
)
def test_a_blow_falls_on_someone_held_only_if_they_are_put_in_its_way(attacker, stance, held, faces, verdict, shield):
    ogre, dice = combatant("ogre", "shield large", stance=stance), Script(*faces)
    struck = strike(dice, (9, 9), attacker, Target(ogre, held), SLING)
    assert (struck.verdict, struck.shield, dice.left) == (verdict, shield, [])


def test_a_target_who_is_also_the_shield_takes_both_blows():
    assert combined(Effect(4), Effect(3)) == Effect(7)


def test_a_contest_takes_the_better_skill_with_its_stat():
    nimble = combatant("ash", "str 1, finesse 3")
    mine, _ = roll_maneuver(Script(2, 3, 4, 5), nimble, Target(HOSTAGE), Attempt(DISARM)).contest
    assert mine.total == 8


def test_being_toppled_hurts_and_ends_a_grapple_and_costs_no_item():
    scene = {"hostage": HOSTAGE.tracker, "ogre": Tracker(holding=("hostage",))}
    after = affect_target(scene, "ash", HOSTAGE, Effect(2, "toppled", prone=True))
    assert after == {"hostage": Tracker(damage=2, prone=True), "ogre": Tracker()}


def test_a_maneuver_opens_with_the_first_weapon_that_will_do():
    assert opening_weapon(PULL, [WEAPONS["Mace"], WEAPONS["Whip"]]) == WEAPONS["Whip"]
