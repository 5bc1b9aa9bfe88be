"""Several grapples at once, and the human shield."""

import pytest

from engine.avalore.avalore_rules import AvaloreEffect, affect_target
from engine.avalore.combatant import check_parts
from engine.avalore.equipment import WEAPONS
from engine.avalore.maneuvers import DISARM, loose, seize
from engine.avalore.tracker import Tracker
from tests.support.combatants import blows_of, combatant

ASH, HOSTAGE = combatant("ash"), combatant("hostage", held_by=("ogre",))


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
    bystanders = {one.id: one for one in held}
    ogre = combatant("ogre", "shield large", stance=stance, holding=tuple(bystanders))
    (blow,) = blows_of(WEAPONS["Sling"], (9, 9, *faces), attacker, ogre, bystanders=bystanders)
    assert (blow.verdict, blow.target.id) == (verdict, shield or "ogre")


def test_a_contest_takes_the_better_skill_with_its_stat():
    nimble = combatant("ash", "str 1, finesse 3")
    mine, _ = blows_of(DISARM, (2, 3, 4, 5), nimble, HOSTAGE)[0].contest
    assert mine.total == 8


def test_being_toppled_ends_a_grapple_and_costs_no_item():
    scene = {"hostage": HOSTAGE.tracker, "ogre": Tracker(holding=("hostage",))}
    after = affect_target(scene, "ash", HOSTAGE, AvaloreEffect(outcome="toppled", prone=True))
    assert after == {"hostage": Tracker(prone=True), "ogre": Tracker()}
